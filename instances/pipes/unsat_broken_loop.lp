% No solution: one pipe faces the wrong way.
%
%   S-7
%   |.|
%   L|J

rows(3). cols(3). start(1,1).
tile(1,2,ew). tile(1,3,sw).
tile(2,1,ns). tile(2,3,ns).
tile(3,1,ne). tile(3,2,ns). tile(3,3,nw).
