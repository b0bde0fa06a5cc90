% No solution: four sides hold at most eight bridges.
%
%   . . ? . .
%   . . . . .
%   ? . 9 . ?
%   . . . . .
%   . . ? . .

rows(5). cols(5).
island(1,3,any).
island(3,1,any). island(3,3,9). island(3,5,any).
island(5,3,any).
