% S hides a J.
%
%   .F--7
%   .|..|
%   .|..|
%   .L--S

rows(4). cols(5). start(4,5).
tile(1,2,se). tile(1,3,ew). tile(1,4,ew). tile(1,5,sw).
tile(2,2,ns). tile(2,5,ns).
tile(3,2,ns). tile(3,5,ns).
tile(4,2,ne). tile(4,3,ew). tile(4,4,ew).
