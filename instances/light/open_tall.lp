% No walls, and more rows than columns.
%
%   . . .
%   . . .
%   . . .
%   . . .
%   . . .

rows(5). cols(3).
