chair(1..n).
right(I,I+1) :- chair(I), I < n.
right(n,1).
near(I,J) :- right(I,J).
near(J,I) :- right(I,J).

% somebody on each chair, nobody on two
1 { seat(P,I) : guest(P) } 1 :- chair(I).
:- guest(P), 2 { seat(P,I) : chair(I) }.

:- friends(P,Q), seat(P,I), seat(Q,J), not near(I,J).
:- enemies(P,Q), seat(P,I), seat(Q,J), near(I,J), P < Q.
#show seat/2.
