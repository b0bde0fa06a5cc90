% No solution: it would take three bridges side by side.
%
%   3 . 3

rows(1). cols(3).
island(1,1,3). island(1,3,3).
