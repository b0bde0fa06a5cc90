1 { colour(X,1..k) } 1 :- node(X).
:- edge(X,Y), colour(X,C), colour(Y,C).
#show colour/2.
