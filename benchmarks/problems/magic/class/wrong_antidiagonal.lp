idx(1..n).
num(1..n*n).
target(n*(n*n+1)/2).

1 { value(I,J,K) : num(K) } 1 :- idx(I), idx(J).
1 { value(I,J,K) : idx(I), idx(J) } 1 :- num(K).
value(I,J,K) :- given(I,J,K).

:- idx(I), target(S), not S #sum { K : value(I,J,K) } S.
:- idx(J), target(S), not S #sum { K : value(I,J,K) } S.
:- target(S), not S #sum { K : value(I,I,K) } S.
:- target(S), not S #sum { K : value(I,J,K), I+J = n } S.
#show value/3.
