% An ordinary puzzle, taller than wide.
%
%   . # . # 2 .
%   . . . 1 . .
%   . 3 . . . 0
%   # . . . . .
%   . # . . . .
%   . 0 . . . 1
%   # . . . . .
%   . . . . . 2
%   2 . . . 1 .
%   . . . . # .
%   . . . . . #
%   0 . . . # .
%   . . 1 . . .
%   . # 1 . 2 .

rows(14). cols(6).
empty(1,2). empty(1,4). digit(1,5,2).
digit(2,4,1).
digit(3,2,3). digit(3,6,0).
empty(4,1).
empty(5,2).
digit(6,2,0). digit(6,6,1).
empty(7,1).
digit(8,6,2).
digit(9,1,2). digit(9,5,1).
empty(10,5).
empty(11,6).
digit(12,1,0). empty(12,5).
digit(13,3,1).
empty(14,2). digit(14,3,1). digit(14,5,2).
