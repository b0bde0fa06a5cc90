% No solution without a crossing.
%
%   . 2 . 2
%   1 . . 2
%   . 1 . .

rows(3). cols(4).
island(1,2,2). island(1,4,2).
island(2,1,1). island(2,4,2).
island(3,2,1).
