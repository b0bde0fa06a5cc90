% A clue in a corner has only two neighbours.
%
%   2 . . . 0
%   . . . . .
%   . . . . .
%   . . . . .
%   0 . . . 2

rows(5). cols(5).
digit(1,1,2). digit(1,5,0).
digit(5,1,0). digit(5,5,2).
