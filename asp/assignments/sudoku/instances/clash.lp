% Two givens clash within a box.
box_size(2).
given(1,1,1). given(2,2,1).
