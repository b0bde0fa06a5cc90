% An ordinary puzzle, wider than tall.
%
%   . . . . . # 1 . 2 . . . . .
%   . # . . 4 . . 1 . . . 1 . .
%   . . . . . . . . . 1 . . . .
%   . . . . # . . . . . . . . .
%   . . 3 . . . 2 . . 2 . . # .
%   . . . . . # . 1 # . . . . .

rows(6). cols(14).
empty(1,6). digit(1,7,1). digit(1,9,2).
empty(2,2). digit(2,5,4). digit(2,8,1). digit(2,12,1).
digit(3,10,1).
empty(4,5).
digit(5,3,3). digit(5,7,2). digit(5,10,2). empty(5,13).
empty(6,6). digit(6,8,1). empty(6,9).
