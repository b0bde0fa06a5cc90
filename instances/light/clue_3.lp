% A 3 leaves out any one of its four sides.
%
%   . . . . .
%   . . . . .
%   . . 3 . .
%   . . . . .
%   . . . . .

rows(5). cols(5).
digit(3,3,3).
