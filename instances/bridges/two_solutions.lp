% The double bridges run across or down.
%
%   3 . 3
%   . . .
%   3 . 3

rows(3). cols(3).
island(1,1,3). island(1,3,3).
island(3,1,3). island(3,3,3).
