% An ordinary puzzle, wider than tall.
%
%   3 . 3 . . 5 . 4 . 4 . . 4
%   . . . . . . . . 2 . . . .
%   3 . . 5 . 6 . 2 . . . . .
%   . . . . . . . . . 1 . . .
%   4 . . 5 . 3 . . 4 . . . 4
%   . . . . . . . . . . . . .
%   . . . . . . . . 1 . . . .
%   2 . 1 . . . . . . . . . 1
%   . . . 2 . 4 . . 3 . . . .

rows(9). cols(13).
island(1,1,3). island(1,3,3). island(1,6,5). island(1,8,4). island(1,10,4). island(1,13,4).
island(2,9,2).
island(3,1,3). island(3,4,5). island(3,6,6). island(3,8,2).
island(4,10,1).
island(5,1,4). island(5,4,5). island(5,6,3). island(5,9,4). island(5,13,4).
island(7,9,1).
island(8,1,2). island(8,3,1). island(8,13,1).
island(9,4,2). island(9,6,4). island(9,9,3).
