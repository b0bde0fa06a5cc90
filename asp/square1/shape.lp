% Square-1: reach cube shape in the fewest slices, whatever becomes of the parity.
%
% Input   a position, as in moves.lp
% Output  move(Step,Up,Down)   as in parity.lp
% Run     clingo shape.lp position.lp

#include "parity.lp".

any_parity.
