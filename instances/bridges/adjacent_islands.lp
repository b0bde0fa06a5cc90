% A bridge needs no water beneath it.
%
%   1 3
%   . 2

rows(2). cols(2).
island(1,1,1). island(1,2,3).
island(2,2,2).
