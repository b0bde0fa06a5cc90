% A large puzzle, past any small bound written into an encoding.
%
%   0 . . . 0 . 0 . . . . # . 3 . . 0 . . . . #
%   . . . . 1 . . . . . . . 3 . . . . . 1 . . .
%   0 # # # 0 . . . . . . . . # . 2 . . # . . .
%   1 1 . . # . . . . 3 . 1 # . . . 3 . # # . 2
%   . . . . . . 1 . . . . # . . . . . . . 0 3 .
%   # . . . . . . . # 1 . 0 # . . . . . . . . .
%   . . . . 2 . . . # 0 . . . . 2 . . . 0 . . .
%   . . . . . . 1 # . . . . . . . . . . . . . 0
%   . . . . . # . . . . . . . . . . 0 . . . 0 .
%   . . . . . # . . # 0 . . . 1 . . . . . . 2 .
%   . . 2 . . 2 . 3 . . . . . . . . . # # . . .
%   . . . # # . . . . . . . . . # . # . . 2 . .
%   . 1 . . . . . . # . . . 1 2 . . 1 . . . . .
%   . # . . . 2 . . . . . . . . . . # . . . . .
%   # . . . . . . . . . . . . . 1 # . . . . . .
%   . . . # . . . 0 . . . . # # . . . # . . . .
%   . . . . . . . . . 1 # . # # . . . . . . . 1
%   . 2 # . . . . . . . 1 . . . . 1 . . . . . .
%   # . 1 # . 2 . . . 2 1 . 3 . . . . 1 . . 1 #
%   . . . 1 . . # . # . . . . . . . . 0 # # # #
%   . . . 0 . . . . . # . . . . . . . 1 . . . .
%   # . . . . 0 . . 1 . 1 . . . . 1 . 0 . . # .

rows(22). cols(22).
digit(1,1,0). digit(1,5,0). digit(1,7,0). empty(1,12). digit(1,14,3). digit(1,17,0). empty(1,22).
digit(2,5,1). digit(2,13,3). digit(2,19,1).
digit(3,1,0). empty(3,2). empty(3,3). empty(3,4). digit(3,5,0). empty(3,14). digit(3,16,2). empty(3,19).
digit(4,1,1). digit(4,2,1). empty(4,5). digit(4,10,3). digit(4,12,1). empty(4,13). digit(4,17,3). empty(4,19). empty(4,20). digit(4,22,2).
digit(5,7,1). empty(5,12). digit(5,20,0). digit(5,21,3).
empty(6,1). empty(6,9). digit(6,10,1). digit(6,12,0). empty(6,13).
digit(7,5,2). empty(7,9). digit(7,10,0). digit(7,15,2). digit(7,19,0).
digit(8,7,1). empty(8,8). digit(8,22,0).
empty(9,6). digit(9,17,0). digit(9,21,0).
empty(10,6). empty(10,9). digit(10,10,0). digit(10,14,1). digit(10,21,2).
digit(11,3,2). digit(11,6,2). digit(11,8,3). empty(11,18). empty(11,19).
empty(12,4). empty(12,5). empty(12,15). empty(12,17). digit(12,20,2).
digit(13,2,1). empty(13,9). digit(13,13,1). digit(13,14,2). digit(13,17,1).
empty(14,2). digit(14,6,2). empty(14,17).
empty(15,1). digit(15,15,1). empty(15,16).
empty(16,4). digit(16,8,0). empty(16,13). empty(16,14). empty(16,18).
digit(17,10,1). empty(17,11). empty(17,13). empty(17,14). digit(17,22,1).
digit(18,2,2). empty(18,3). digit(18,11,1). digit(18,16,1).
empty(19,1). digit(19,3,1). empty(19,4). digit(19,6,2). digit(19,10,2). digit(19,11,1). digit(19,13,3). digit(19,18,1). digit(19,21,1). empty(19,22).
digit(20,4,1). empty(20,7). empty(20,9). digit(20,18,0). empty(20,19). empty(20,20). empty(20,21). empty(20,22).
digit(21,4,0). empty(21,10). digit(21,18,1).
empty(22,1). digit(22,6,0). digit(22,9,1). digit(22,11,1). digit(22,16,1). digit(22,18,0). empty(22,21).
