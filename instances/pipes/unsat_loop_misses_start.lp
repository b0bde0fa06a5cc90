% No solution: the only loop does not pass through S.
%
%   S.F7
%   ..LJ

rows(2). cols(4). start(1,1).
tile(1,3,se). tile(1,4,sw).
tile(2,3,ne). tile(2,4,nw).
