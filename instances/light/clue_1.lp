% A 1 takes exactly one light, on any of its four sides.
%
%   . . . . .
%   . . . . .
%   . . 1 . .
%   . . . . .
%   . . . . .

rows(5). cols(5).
digit(3,3,1).
