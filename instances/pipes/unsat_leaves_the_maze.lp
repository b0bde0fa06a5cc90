% No solution: the pipes run off the edge.
%
%   S--
%   |..
%   L--

rows(3). cols(3). start(1,1).
tile(1,2,ew). tile(1,3,ew).
tile(2,1,ns).
tile(3,1,ne). tile(3,2,ew). tile(3,3,ew).
