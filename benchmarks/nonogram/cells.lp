% Nonogram, by guessing the cells. Input and output are those of model.lp.

#defined block/3.

% Generate: any cell may be filled.
{ filled(1..R,1..C) } :- rows(R), cols(C).

on(row(X),Y; col(Y),X) :- filled(X,Y).

% Define: the run that starts at F reaches P, and the Ith run of a line has N cells.
run(L,P,P)   :- on(L,P), not on(L,P-1).
run(L,F,P+1) :- run(L,F,P), on(L,P+1).
found(L,I,P-F+1) :- run(L,F,P), not on(L,P+1), I = #count { G : run(L,G,G), G <= F }.

% Test: the runs are the blocks.
:- found(L,I,N), not block(L,I,N).
:- block(L,I,N), not found(L,I,N).

#show filled/2.
