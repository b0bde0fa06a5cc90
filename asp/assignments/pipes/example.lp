% A loop that encloses four tiles.
%
%   S------7
%   |F----7|
%   ||....||
%   |L-7F-J|
%   |..||..|
%   L--JL--J

rows(6). cols(8). start(1,1).
tile(1,2,ew). tile(1,3,ew). tile(1,4,ew). tile(1,5,ew). tile(1,6,ew). tile(1,7,ew). tile(1,8,sw).
tile(2,1,ns). tile(2,2,se). tile(2,3,ew). tile(2,4,ew). tile(2,5,ew). tile(2,6,ew). tile(2,7,sw). tile(2,8,ns).
tile(3,1,ns). tile(3,2,ns). tile(3,7,ns). tile(3,8,ns).
tile(4,1,ns). tile(4,2,ne). tile(4,3,ew). tile(4,4,sw). tile(4,5,se). tile(4,6,ew). tile(4,7,nw). tile(4,8,ns).
tile(5,1,ns). tile(5,4,ns). tile(5,5,ns). tile(5,8,ns).
tile(6,1,ne). tile(6,2,ew). tile(6,3,ew). tile(6,4,nw). tile(6,5,ne). tile(6,6,ew). tile(6,7,ew). tile(6,8,nw).
