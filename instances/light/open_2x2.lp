% Lights on a diagonal do not shine on each other.
%
%   . .
%   . .

rows(2). cols(2).
