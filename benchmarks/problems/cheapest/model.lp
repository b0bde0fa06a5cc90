% A cheapest directed path between two different nodes.
% Input   node(X), road(X,Y,Cost) with Cost > 0, from(S), to(T)
% Output  path(X,Y)
#defined road/3.
% Generate: any roads are used.
{ path(X,Y) : road(X,Y,_) }.

reach(S) :- from(S).
reach(Y) :- reach(X), path(X,Y).
% Test: the roads used lead from the source to the target.
:- to(T), not reach(T).

#minimize { C,X,Y : path(X,Y), road(X,Y,C) }.
#show path/2.
