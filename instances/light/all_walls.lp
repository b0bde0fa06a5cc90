% No free cell: the one solution has no lights.
%
%   # 0 #
%   # # #
%   0 # #

rows(3). cols(3).
empty(1,1). digit(1,2,0). empty(1,3).
empty(2,1). empty(2,2). empty(2,3).
digit(3,1,0). empty(3,2). empty(3,3).
