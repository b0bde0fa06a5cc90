num(1..N) :- size(N).
filled(X,Y) :- given(X,Y,_).

val(X,Y,K) :- given(X,Y,K).
1 { val(X,Y,K) : num(K) } 1 :- num(X), num(Y), not filled(X,Y).

inrow(X,K) :- val(X,Y,K).
:- num(X), num(K), not inrow(X,K).
:- num(Y), num(K), { val(X,Y,K) : num(X) } > 2.

ok(X,Y,A,B) :- less(X,Y,A,B), val(X,Y,K), val(A,B,L), K < L.
:- less(X,Y,A,B), not ok(X,Y,A,B).
#show val/3.
