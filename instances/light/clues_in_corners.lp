% A clue in a corner has only two neighbours.
%
%   2 . . . 1
%   . . . . .
%   . . . . .
%   . . . . .
%   0 . . . 1

rows(5). cols(5).
digit(1,1,2). digit(1,5,1).
digit(5,1,0). digit(5,5,1).
