% Any Light Up board of a size, for ../tuned/light.lp. The solver is told the board at
% hand by one assumption for each cell: its empty/2, its digit/3, or else not wall/2.
%
% Input   rows(R)  cols(C)
% Output  light(X,Y)
% Run     clingo open/light.lp size.lp

#include "../tuned/light.lp".

{ empty(X,Y); digit(X,Y,0..4) } <= 1 :- cell(X,Y).
