% Two loops pass through S, on the other diagonal.
%
%   ..F-7
%   ..|.|
%   F-S-J
%   L-J..

rows(4). cols(5). start(3,3).
tile(1,3,se). tile(1,4,ew). tile(1,5,sw).
tile(2,3,ns). tile(2,5,ns).
tile(3,1,se). tile(3,2,ew). tile(3,4,ew). tile(3,5,nw).
tile(4,1,ne). tile(4,2,ew). tile(4,3,nw).
