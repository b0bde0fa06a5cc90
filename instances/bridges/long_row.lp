% Neighbours at uneven distances, all in one row.
%
%   1 . . 2 . 2 . . . . 2 2 . . . . . . . 2 . . 2 . 2 . . . . . . . . . . . . . . . 1

rows(1). cols(41).
island(1,1,1). island(1,4,2). island(1,6,2). island(1,11,2). island(1,12,2). island(1,20,2). island(1,23,2). island(1,25,2). island(1,41,1).
