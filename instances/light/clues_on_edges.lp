% A clue on an edge has only three neighbours.
%
%   . . . 3 . . .
%   . . . . . . .
%   . . . . . . .
%   1 . . . . . 0
%   . . . . . . .
%   . . . . . . .
%   . . . 1 . . .

rows(7). cols(7).
digit(1,4,3).
digit(4,1,1). digit(4,7,0).
digit(7,4,1).
