% The example from the assignment.
%
%   . . 1 # . .
%   . . . . . .
%   . 0 . . # .
%   . # . . 2 .
%   . . . . . .
%   . . 0 1 . .

rows(6). cols(6).
digit(1,3,1). empty(1,4).
digit(3,2,0). empty(3,5).
empty(4,2). digit(4,5,2).
digit(6,3,0). digit(6,4,1).
