box_size(2).
given(1,2,3). given(2,4,2). given(3,1,4). given(4,3,1).
