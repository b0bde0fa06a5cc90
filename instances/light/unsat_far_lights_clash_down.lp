% No solution: the clues force two lights at the ends of one column.
%
%   . 1 # # # # # #
%   . # # # # # # #
%   . # # # # # # #
%   . # # # # # # #
%   . # # # # # # #
%   . # # # # # # #
%   . # # # # # # #
%   . 1 # # # # # #

rows(8). cols(8).
digit(1,2,1). empty(1,3). empty(1,4). empty(1,5). empty(1,6). empty(1,7). empty(1,8).
empty(2,2). empty(2,3). empty(2,4). empty(2,5). empty(2,6). empty(2,7). empty(2,8).
empty(3,2). empty(3,3). empty(3,4). empty(3,5). empty(3,6). empty(3,7). empty(3,8).
empty(4,2). empty(4,3). empty(4,4). empty(4,5). empty(4,6). empty(4,7). empty(4,8).
empty(5,2). empty(5,3). empty(5,4). empty(5,5). empty(5,6). empty(5,7). empty(5,8).
empty(6,2). empty(6,3). empty(6,4). empty(6,5). empty(6,6). empty(6,7). empty(6,8).
empty(7,2). empty(7,3). empty(7,4). empty(7,5). empty(7,6). empty(7,7). empty(7,8).
digit(8,2,1). empty(8,3). empty(8,4). empty(8,5). empty(8,6). empty(8,7). empty(8,8).
