% A 0 keeps lights away.
%
%   . . .
%   . 0 .
%   . . .

rows(3). cols(3).
digit(2,2,0).
