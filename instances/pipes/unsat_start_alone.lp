% No solution: there are no pipes.
%
%   S

rows(1). cols(1). start(1,1).
