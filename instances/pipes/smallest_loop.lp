% The smallest loop encloses nothing.
%
%   S7
%   LJ

rows(2). cols(2). start(1,1).
tile(1,2,sw).
tile(2,1,ne). tile(2,2,nw).
