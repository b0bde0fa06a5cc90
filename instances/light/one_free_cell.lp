% A cell is lit by its own light.
%
%   .

rows(1). cols(1).
