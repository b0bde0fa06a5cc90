% A wall shields two lights from each other.
%
%   . . # . .
%   # # # # #
%   . # # # #
%   # # # # #
%   . # # # .

rows(5). cols(5).
empty(1,3).
empty(2,1). empty(2,2). empty(2,3). empty(2,4). empty(2,5).
empty(3,2). empty(3,3). empty(3,4). empty(3,5).
empty(4,1). empty(4,2). empty(4,3). empty(4,4). empty(4,5).
empty(5,2). empty(5,3). empty(5,4).
