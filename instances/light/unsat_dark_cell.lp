% No solution: the 0 leaves a cell in the dark.
%
%   . 0 .
%   # . .
%   . . .

rows(3). cols(3).
digit(1,2,0).
empty(2,1).
