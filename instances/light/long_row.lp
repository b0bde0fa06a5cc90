% Light reaches the far end of a long row.
%
%   . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . .

rows(1). cols(40).
