% A cell with no free neighbour needs a light of its own.
%
%   . # .
%   # . #
%   . # .

rows(3). cols(3).
empty(1,2).
empty(2,1). empty(2,3).
empty(3,2).
