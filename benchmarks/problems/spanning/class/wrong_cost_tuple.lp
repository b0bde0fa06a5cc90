{ tree(U,V) } :- edge(U,V,C).
joined(U,V) :- tree(U,V).
joined(U,V) :- tree(V,U).

% a path between any two nodes; a cycle never pays
path(U,V) :- joined(U,V).
path(U,W) :- path(U,V), joined(V,W).
:- node(U), node(V), U < V, not path(U,V).

#minimize { C,U : edge(U,V,C), tree(U,V) }.
#show tree/2.
