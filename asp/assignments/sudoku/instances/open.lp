% Too few givens for a single solution.
box_size(2).
given(1,1,1). given(1,2,2). given(2,3,1). given(3,4,3).
