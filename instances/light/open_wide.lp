% No walls, and more columns than rows.
%
%   . . . . .
%   . . . . .

rows(2). cols(5).
