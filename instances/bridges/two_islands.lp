% Two islands may spend all their bridges on each other.
%
%   2 . 2

rows(1). cols(3).
island(1,1,2). island(1,3,2).
