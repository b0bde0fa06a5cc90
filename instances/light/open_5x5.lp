% No walls: one solution for each permutation.
%
%   . . . . .
%   . . . . .
%   . . . . .
%   . . . . .
%   . . . . .

rows(5). cols(5).
