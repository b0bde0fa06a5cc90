% Any Light Up board of a size, for ../tuned/light.lp. The solver is told by assumptions
% which of these atoms are the facts of the board at hand.
%
% Input   rows(R)  cols(C)
% Output  light(X,Y)
% Run     clingo open/light.lp size.lp

#include "../tuned/light.lp".

{ empty(X,Y); digit(X,Y,0..4) } :- cell(X,Y).
