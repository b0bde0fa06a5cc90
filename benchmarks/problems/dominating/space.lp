vertex(1..n).
{ edge(X,Y); edge(Y,X) } 1 :- X = 1..n, Y = X+1..n.
#show vertex/1. #show edge/2.
