% A puzzle with one solution.
%
%   2 . . 3 . 1 .
%   . . . . . . .
%   . . . 3 . . 2
%   4 . 6 . . 2 .
%   . . . . . . .
%   . . . . . . .
%   3 . 6 . 4 . 2

island(1,1,2). island(1,4,3). island(1,6,1).
island(3,4,3). island(3,7,2).
island(4,1,4). island(4,3,6). island(4,6,2).
island(7,1,3). island(7,3,6). island(7,5,4). island(7,7,2).
