% A lone island is connected.
%
%   ?

rows(1). cols(1).
island(1,1,any).
