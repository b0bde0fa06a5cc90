% F--J crosses the loop, and F--7 only touches it.
%
%   ...F--7..F7
%   S--J..L--J|
%   |.F--7....|
%   |.|..L--7.|
%   L-J.....L-J

rows(5). cols(11). start(2,1).
tile(1,4,se). tile(1,5,ew). tile(1,6,ew). tile(1,7,sw). tile(1,10,se). tile(1,11,sw).
tile(2,2,ew). tile(2,3,ew). tile(2,4,nw). tile(2,7,ne). tile(2,8,ew). tile(2,9,ew). tile(2,10,nw). tile(2,11,ns).
tile(3,1,ns). tile(3,3,se). tile(3,4,ew). tile(3,5,ew). tile(3,6,sw). tile(3,11,ns).
tile(4,1,ns). tile(4,3,ns). tile(4,6,ne). tile(4,7,ew). tile(4,8,ew). tile(4,9,sw). tile(4,11,ns).
tile(5,1,ne). tile(5,2,ew). tile(5,3,nw). tile(5,9,ne). tile(5,10,ew). tile(5,11,nw).
