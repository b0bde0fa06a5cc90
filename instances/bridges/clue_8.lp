% The largest clue takes two bridges on every side.
%
%   . . 2 . .
%   . . . . .
%   2 . 8 . 2
%   . . . . .
%   . . 2 . .

rows(5). cols(5).
island(1,3,2).
island(3,1,2). island(3,3,8). island(3,5,2).
island(5,3,2).
