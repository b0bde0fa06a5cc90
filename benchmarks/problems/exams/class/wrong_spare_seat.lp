period(1..N) :- slots(N).
enrolled(X,N) :- exam(X), N = #count { S : takes(S,X) }.
suitable(X,R) :- enrolled(X,N), room(R,Seats), N < Seats.
clash(X,Y) :- takes(S,X), takes(S,Y), X != Y.

1 { when(X,P) : period(P) } 1 :- exam(X).
1 { where(X,R) : suitable(X,R) } 1 :- exam(X).

:- clash(X,Y), when(X,P), when(Y,P).
:- where(X,R), where(Y,R), when(X,P), when(Y,P), X != Y.

held(X,P,R) :- when(X,P), where(X,R).
#show held/3.
