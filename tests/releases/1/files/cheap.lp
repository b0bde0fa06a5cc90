{ p(1..N) } :- n(N).
:- not p(_).
#minimize { 1,X : p(X) }.
#show p/1.
