{ match(A,B) } :- man(A), woman(B).
spouse(A,B) :- match(A,B).
spouse(B,A) :- match(A,B).
person(P) :- man(P).
person(P) :- woman(P).
:- person(P), #count { Q : spouse(P,Q) } != 1.

% P would leave the spouse for Q
got(P,I) :- spouse(P,Q), rank(P,Q,I).
tempted(P,Q) :- got(P,I), rank(P,Q,I-1).
:- tempted(A,B), tempted(B,A).
#show match/2.
