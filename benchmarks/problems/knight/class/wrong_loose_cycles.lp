legal(X,Y,U,V) :- free(X,Y), free(U,V), |X-U| = 1, |Y-V| = 2.
legal(X,Y,U,V) :- free(X,Y), free(U,V), |X-U| = 2, |Y-V| = 1.

% at most one jump out of a square and one into it
{ jump(X,Y,U,V) : legal(X,Y,U,V) } 1 :- free(X,Y).
:- free(U,V), 2 { jump(X,Y,U,V) }.
:- start(U,V), jump(X,Y,U,V).

been(X,Y) :- start(X,Y).
been(U,V) :- jump(X,Y,U,V), free(X,Y).
:- free(X,Y), not been(X,Y).
#show jump/4.
