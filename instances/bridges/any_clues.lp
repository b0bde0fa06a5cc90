% An island without a clue takes any number of bridges.
%
%   ? . 3
%   . . .
%   2 . ?

rows(3). cols(3).
island(1,1,any). island(1,3,3).
island(3,1,2). island(3,3,any).
