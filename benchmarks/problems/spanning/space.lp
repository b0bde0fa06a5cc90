% The legal instances: every graph on the nodes 1..n, with weights of 1 to 3.

node(1..n).
{ edge(X,Y,1..3); edge(Y,X,1..3) } 1 :- node(X), node(Y), X < Y.

#show node/1.
#show edge/3.
