% Walls without clues allow any number of lights beside them.
%
%   . # . .
%   . . . #
%   # . . .
%   . . # .

rows(4). cols(4).
empty(1,2).
empty(2,4).
empty(3,1).
empty(4,3).
