% A bridge ends at the first island in its way.
%
%   1 . 3 . 3 . 1
%   . . . . . . .
%   . . 1 . 1 . .

rows(3). cols(7).
island(1,1,1). island(1,3,3). island(1,5,3). island(1,7,1).
island(3,3,1). island(3,5,1).
