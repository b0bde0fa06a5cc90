% Distances: how many edges is each node away from the source?
%
% Input   node(X)
%         edge(X,Y)          each edge once, in either direction
%         source(X)          exactly one
% Output  dist(X,D)          a shortest path from the source to X has D edges
%         cutoff(X)          no path leads from the source to X

#defined edge/2.

link(X,Y) :- edge(X,Y).
link(Y,X) :- edge(X,Y).
size(N) :- N = #count { X : node(X) }.

% within(X,D): X is at most D edges away.
within(X,0) :- source(X).
within(X,D+1) :- within(X,D), size(N), D < N.
within(Y,D+1) :- within(X,D), link(X,Y), size(N), D < N.

dist(X,D) :- within(X,D), not within(X,D-1).
cutoff(X) :- node(X), not within(X,_).

#show dist/2.
#show cutoff/1.
