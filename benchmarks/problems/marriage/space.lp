% The legal instances: n men and n women, who each rank all of the other side.

man(m(1..n)).
woman(w(1..n)).
other(M,W; W,M) :- man(M), woman(W).
{ rank(X,Y,1..n) } = 1 :- other(X,Y).
:- rank(X,Y,R), rank(X,Z,R), Y < Z.

#show man/1.
#show woman/1.
#show rank/3.
