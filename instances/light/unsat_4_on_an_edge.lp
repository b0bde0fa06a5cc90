% No solution: an edge has only three neighbours.
%
%   . 4 .
%   . . .
%   . . .

rows(3). cols(3).
digit(1,2,4).
