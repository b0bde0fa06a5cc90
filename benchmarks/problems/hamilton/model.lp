% A directed cycle from the start node through every node.
% Input   node(X), arc(X,Y) with X != Y, start(S)
% Output  cycle(X,Y)
#defined arc/2.
% Generate: every node is left by exactly one arc.
{ cycle(X,Y) : arc(X,Y) } = 1 :- node(X).
% Test: every node is entered by exactly one arc.
:- node(Y), #count { X : cycle(X,Y) } != 1.

reached(S) :- start(S).
reached(Y) :- reached(X), cycle(X,Y).
% Test: every node is reached from the start.
:- node(X), not reached(X).
#show cycle/2.
