% The legal instances: n persons, each with at most two parents, and nobody their own ancestor.

person(1..n).
{ parent(X,Y) : person(X), X != Y } 2 :- person(Y).
above(X,Y) :- parent(X,Y).
above(X,Z) :- above(X,Y), parent(Y,Z).
:- above(X,X).

#show person/1.
#show parent/2.
