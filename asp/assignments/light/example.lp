% A puzzle with one solution.
%
%   . . . . . . .
%   . 2 2 . . . #
%   . . . . . 0 1
%   . 1 . . . 2 .
%   0 # . . . . .
%   # . . . 0 1 .
%   . . . . . . .

rows(7). cols(7).
digit(2,2,2). digit(2,3,2). empty(2,7).
digit(3,6,0). digit(3,7,1).
digit(4,2,1). digit(4,6,2).
digit(5,1,0). empty(5,2).
empty(6,1). digit(6,5,0). digit(6,6,1).
