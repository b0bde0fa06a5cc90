% S hides a horizontal pipe.
%
%   F-S7
%   |..|
%   L--J

rows(3). cols(4). start(1,3).
tile(1,1,se). tile(1,2,ew). tile(1,4,sw).
tile(2,1,ns). tile(2,4,ns).
tile(3,1,ne). tile(3,2,ew). tile(3,3,ew). tile(3,4,nw).
