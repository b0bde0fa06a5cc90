% A wall with a clue blocks light too.
%
%   . 2 .
%   # # #
%   # # #

rows(3). cols(3).
digit(1,2,2).
empty(2,1). empty(2,2). empty(2,3).
empty(3,1). empty(3,2). empty(3,3).
