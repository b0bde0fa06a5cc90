% One light counts for several clues.
%
%   # 1 #
%   1 . 1
%   # 1 #

rows(3). cols(3).
empty(1,1). digit(1,2,1). empty(1,3).
digit(2,1,1). digit(2,3,1).
empty(3,1). digit(3,2,1). empty(3,3).
