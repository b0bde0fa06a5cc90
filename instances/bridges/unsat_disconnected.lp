% No solution: the two pairs cannot see each other.
%
%   2 . 2 . . .
%   . . . . . .
%   . . . 1 . 1

rows(3). cols(6).
island(1,1,2). island(1,3,2).
island(3,4,1). island(3,6,1).
