% No solution: the clue has no free neighbour.
%
%   1 # .
%   # # .
%   . . .

rows(3). cols(3).
digit(1,1,1). empty(1,2).
empty(2,1). empty(2,2).
