{ match(A,B) } :- man(A), woman(B).
spouse(A,B) :- match(A,B).
spouse(B,A) :- match(A,B).
person(P) :- man(P).
person(P) :- woman(P).
:- person(P), #count { Q : spouse(P,Q) } != 1.

% P would leave the spouse for Q
got(P,I) :- spouse(P,Q), rank(P,Q,I).
tempted(P,Q) :- got(P,I), rank(P,Q,J), J < I.
:- tempted(A,B).
#show match/2.
