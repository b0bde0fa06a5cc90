size(n).
{ start(1..n,1..n) } = 1.
{ goal(1..n,1..n) } = 1.
:- start(X,Y), goal(X,Y).
{ wall(X,Y) } :- X = 1..n, Y = 1..n, not start(X,Y), not goal(X,Y).
#show size/1. #show start/2. #show goal/2. #show wall/2.
