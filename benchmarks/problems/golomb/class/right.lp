pos(0..l).
m { mark(X) : pos(X) } m.
:- not mark(0).

diff(X,Y,Y-X) :- mark(X), mark(Y), X < Y.
:- diff(X1,Y1,D), diff(X2,Y2,D), X1 != X2.

inner(X) :- mark(X), mark(Y), X < Y.
last(X) :- mark(X), not inner(X).
#minimize { X : last(X) }.
#show mark/1.
