% An ordinary puzzle.
%
%   . . 0 2 . . . # . .
%   . . 3 . . . . . 2 .
%   1 # . . . . . . . #
%   . . . . . . . . . .
%   . . . . . . . . . .
%   . . . . . . . . 2 .
%   . . . . . . . . . .
%   # . . . . . . . 1 1
%   . 3 . . . . . 2 . .
%   . . # . . . # # . .

rows(10). cols(10).
digit(1,3,0). digit(1,4,2). empty(1,8).
digit(2,3,3). digit(2,9,2).
digit(3,1,1). empty(3,2). empty(3,10).
digit(6,9,2).
empty(8,1). digit(8,9,1). digit(8,10,1).
digit(9,2,3). digit(9,8,2).
empty(10,3). empty(10,7). empty(10,8).
