% No solution, however far past eight a clue is.
%
%   1 x 3
%   10 . ?

rows(1). cols(3).
island(1,1,10). island(1,3,any).
