% Minimum spanning tree: connect all nodes at the least cost.
%
% Input   node(X)            the nodes are 1, 2, ...
%         edge(X,Y,W)        each edge once, in either direction, with a weight W > 0
% Output  tree(X,Y)          the edge, as it is written, is in the tree

#defined edge/3.

% Generate: the tree has one edge fewer than there are nodes.
{ tree(X,Y) : edge(X,Y,_) } = N-1 :- N = #count { X : node(X) }.

reached(1).
reached(Y) :- reached(X), tree(X,Y).
reached(X) :- reached(Y), tree(X,Y).

% Test: the tree connects all nodes.
:- node(X), not reached(X).

#minimize { W,X,Y : tree(X,Y), edge(X,Y,W) }.

#show tree/2.
