% The legal instances: every graph on the nodes 1..n, with one source.

node(1..n).
{ edge(X,Y); edge(Y,X) } 1 :- node(X), node(Y), X < Y.
{ source(X) : node(X) } = 1.

#show node/1.
#show edge/2.
#show source/1.
