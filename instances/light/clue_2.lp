% A 2 takes two lights, opposite or round a corner.
%
%   . . . .
%   . 2 . .
%   . . . .
%   . . . .

rows(4). cols(4).
digit(2,2,2).
