node(1..n).
{ arc(X,Y) } :- node(X), node(Y), X != Y.
{ start(X) : node(X) } = 1.
#show node/1. #show arc/2. #show start/1.
