total(N) :- N = #count { P : person(P) }.

% desc(C,A,G): C is G generations below A
desc(C,A,1) :- parent(A,C).
desc(C,A,G+1) :- desc(P,A,G), parent(P,C), total(N), G < N.

ancestor(A,C) :- desc(C,A,G).
peer(C,D) :- desc(C,A,G), desc(D,A,G), C < D.
#show ancestor/2.
#show peer/2.
