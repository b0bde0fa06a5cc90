% Two separate rings would meet every clue.
%
%   2 . 2 . 2 . 2
%   . . . . . . .
%   2 . 2 . 2 . 2

rows(3). cols(7).
island(1,1,2). island(1,3,2). island(1,5,2). island(1,7,2).
island(3,1,2). island(3,3,2). island(3,5,2). island(3,7,2).
