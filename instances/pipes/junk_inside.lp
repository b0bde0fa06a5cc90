% Junk counts as enclosed, even a closed ring of it.
%
%   S--7
%   |F7|
%   |LJ|
%   L--J

rows(4). cols(4). start(1,1).
tile(1,2,ew). tile(1,3,ew). tile(1,4,sw).
tile(2,1,ns). tile(2,2,se). tile(2,3,sw). tile(2,4,ns).
tile(3,1,ns). tile(3,2,ne). tile(3,3,nw). tile(3,4,ns).
tile(4,1,ne). tile(4,2,ew). tile(4,3,ew). tile(4,4,nw).
