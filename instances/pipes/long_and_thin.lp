% A long loop that encloses nothing.
%
%   S--------------------------------------7
%   L--------------------------------------J

rows(2). cols(40). start(1,1).
tile(1,2,ew). tile(1,3,ew). tile(1,4,ew). tile(1,5,ew). tile(1,6,ew). tile(1,7,ew). tile(1,8,ew). tile(1,9,ew). tile(1,10,ew). tile(1,11,ew). tile(1,12,ew). tile(1,13,ew). tile(1,14,ew). tile(1,15,ew). tile(1,16,ew). tile(1,17,ew). tile(1,18,ew). tile(1,19,ew). tile(1,20,ew). tile(1,21,ew). tile(1,22,ew). tile(1,23,ew). tile(1,24,ew). tile(1,25,ew). tile(1,26,ew). tile(1,27,ew). tile(1,28,ew). tile(1,29,ew). tile(1,30,ew). tile(1,31,ew). tile(1,32,ew). tile(1,33,ew). tile(1,34,ew). tile(1,35,ew). tile(1,36,ew). tile(1,37,ew). tile(1,38,ew). tile(1,39,ew). tile(1,40,sw).
tile(2,1,ne). tile(2,2,ew). tile(2,3,ew). tile(2,4,ew). tile(2,5,ew). tile(2,6,ew). tile(2,7,ew). tile(2,8,ew). tile(2,9,ew). tile(2,10,ew). tile(2,11,ew). tile(2,12,ew). tile(2,13,ew). tile(2,14,ew). tile(2,15,ew). tile(2,16,ew). tile(2,17,ew). tile(2,18,ew). tile(2,19,ew). tile(2,20,ew). tile(2,21,ew). tile(2,22,ew). tile(2,23,ew). tile(2,24,ew). tile(2,25,ew). tile(2,26,ew). tile(2,27,ew). tile(2,28,ew). tile(2,29,ew). tile(2,30,ew). tile(2,31,ew). tile(2,32,ew). tile(2,33,ew). tile(2,34,ew). tile(2,35,ew). tile(2,36,ew). tile(2,37,ew). tile(2,38,ew). tile(2,39,ew). tile(2,40,nw).
