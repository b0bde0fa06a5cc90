% A winding loop in a field of junk.
%
%   7F-7|F--7-F7
%   -|.L-J7.L7||
%   FJF---7..LJ|
%   |7|J-.L-7F.|
%   S.L-7F7-|.FJ
%   |F7.|LJFJ.|-
%   LJL-J|-L--J7

rows(7). cols(12). start(5,1).
tile(1,1,sw). tile(1,2,se). tile(1,3,ew). tile(1,4,sw). tile(1,5,ns). tile(1,6,se). tile(1,7,ew). tile(1,8,ew). tile(1,9,sw). tile(1,10,ew). tile(1,11,se). tile(1,12,sw).
tile(2,1,ew). tile(2,2,ns). tile(2,4,ne). tile(2,5,ew). tile(2,6,nw). tile(2,7,sw). tile(2,9,ne). tile(2,10,sw). tile(2,11,ns). tile(2,12,ns).
tile(3,1,se). tile(3,2,nw). tile(3,3,se). tile(3,4,ew). tile(3,5,ew). tile(3,6,ew). tile(3,7,sw). tile(3,10,ne). tile(3,11,nw). tile(3,12,ns).
tile(4,1,ns). tile(4,2,sw). tile(4,3,ns). tile(4,4,nw). tile(4,5,ew). tile(4,7,ne). tile(4,8,ew). tile(4,9,sw). tile(4,10,se). tile(4,12,ns).
tile(5,3,ne). tile(5,4,ew). tile(5,5,sw). tile(5,6,se). tile(5,7,sw). tile(5,8,ew). tile(5,9,ns). tile(5,11,se). tile(5,12,nw).
tile(6,1,ns). tile(6,2,se). tile(6,3,sw). tile(6,5,ns). tile(6,6,ne). tile(6,7,nw). tile(6,8,se). tile(6,9,nw). tile(6,11,ns). tile(6,12,ew).
tile(7,1,ne). tile(7,2,nw). tile(7,3,ne). tile(7,4,ew). tile(7,5,nw). tile(7,6,ns). tile(7,7,ew). tile(7,8,ne). tile(7,9,ew). tile(7,10,ew). tile(7,11,nw). tile(7,12,sw).
