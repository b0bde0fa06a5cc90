adj(U,V) :- edge(U,V).
len(0..M-1) :- M = #count { U : node(U) }.

% all walks from the source
walk(S,0) :- source(S).
walk(V,L+1) :- walk(U,L), adj(U,V), len(L+1).

% keep the shortest
beaten(V,L) :- walk(V,L), walk(V,K), K < L.
dist(V,L) :- walk(V,L), not beaten(V,L).

seen(V) :- dist(V,_).
cutoff(V) :- node(V), not seen(V).
#show dist/2.
#show cutoff/1.
