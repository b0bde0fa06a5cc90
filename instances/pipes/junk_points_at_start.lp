% All four neighbours point at S, but two lead nowhere.
%
%   .|..
%   -S-7
%   .|.|
%   .L-J

rows(4). cols(4). start(2,2).
tile(1,2,ns).
tile(2,1,ew). tile(2,3,ew). tile(2,4,sw).
tile(3,2,ns). tile(3,4,ns).
tile(4,2,ne). tile(4,3,ew). tile(4,4,nw).
