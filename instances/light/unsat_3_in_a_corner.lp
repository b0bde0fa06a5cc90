% No solution: a corner has only two neighbours.
%
%   3 . .
%   . . .
%   . . .

rows(3). cols(3).
digit(1,1,3).
