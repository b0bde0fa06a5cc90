% S hides a vertical pipe.
%
%   F-7.
%   S.|.
%   L-J.

rows(3). cols(4). start(2,1).
tile(1,1,se). tile(1,2,ew). tile(1,3,sw).
tile(2,3,ns).
tile(3,1,ne). tile(3,2,ew). tile(3,3,nw).
