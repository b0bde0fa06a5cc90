% A 4 takes all four sides, and its diagonals do not count.
%
%   . . . .
%   . 4 . .
%   . . . .
%   . . . .

rows(4). cols(4).
digit(2,2,4).
