% A second way to meet the clues would cross.
%
%   ? 2 .
%   2 . ?
%   . ? ?

rows(3). cols(3).
island(1,1,any). island(1,2,2).
island(2,1,2). island(2,3,any).
island(3,2,any). island(3,3,any).
