% No solution: the clues add up to an odd number.
%
%   1 . 2

rows(1). cols(3).
island(1,1,1). island(1,3,2).
