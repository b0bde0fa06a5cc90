% S hides an L.
%
%   F-7
%   |.|
%   |.|
%   S-J

rows(4). cols(3). start(4,1).
tile(1,1,se). tile(1,2,ew). tile(1,3,sw).
tile(2,1,ns). tile(2,3,ns).
tile(3,1,ns). tile(3,3,ns).
tile(4,2,ew). tile(4,3,nw).
