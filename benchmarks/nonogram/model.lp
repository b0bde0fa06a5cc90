% Nonogram, by guessing where each block starts.
%
% Input   rows(R)  cols(C)
%         block(L,I,N)       the Ith block of the line L, row(X) or col(Y), has N cells
% Output  filled(X,Y)

#defined block/3.

length(row(1..R),C; col(1..C),R) :- rows(R), cols(C).

% Generate: every block starts where it fits.
{ start(L,I,1..M-N+1) } = 1 :- block(L,I,N), length(L,M).

% Test: the blocks of a line come in order, with a gap between them.
:- start(L,I,P), block(L,I,N), start(L,I+1,Q), Q <= P+N.

covered(L,P..P+N-1) :- start(L,I,P), block(L,I,N).
filled(X,Y) :- covered(row(X),Y).

% Test: the rows and the columns fill the same cells.
:- filled(X,Y), not covered(col(Y),X).
:- covered(col(Y),X), not filled(X,Y).

#show filled/2.
