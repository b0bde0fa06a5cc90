% S hides a 7.
%
%   .....
%   .F-S.
%   .|.|.
%   .L-J.
%   .....

rows(5). cols(5). start(2,4).
tile(2,2,se). tile(2,3,ew).
tile(3,2,ns). tile(3,4,ns).
tile(4,2,ne). tile(4,3,ew). tile(4,4,nw).
