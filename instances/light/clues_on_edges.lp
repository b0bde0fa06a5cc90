% A clue on an edge has only three neighbours.
%
%   . 3 . . . .
%   . . . . . .
%   . . . . . 0
%   1 . . . . .
%   . . . . . .
%   . . . . 1 .

rows(6). cols(6).
digit(1,2,3).
digit(3,6,0).
digit(4,1,1).
digit(6,5,1).
