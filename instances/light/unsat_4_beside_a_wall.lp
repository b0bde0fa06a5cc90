% No solution: a light cannot stand on a wall.
%
%   . # .
%   . 4 .
%   . . .

rows(3). cols(3).
empty(1,2).
digit(2,2,4).
