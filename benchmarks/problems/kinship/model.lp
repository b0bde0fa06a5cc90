% Kinship: find everyone's ancestors, and who is of the same generation.
%
% Input   person(X)
%         parent(X,Y)        X is a parent of Y; at most two each, and no cycles
% Output  ancestor(X,Y)      X is a parent of Y, or a parent of an ancestor of Y
%         peer(X,Y)          X and Y differ, and descend from one person in equally many steps

#defined parent/2.

ancestor(X,Y) :- parent(X,Y).
ancestor(X,Z) :- parent(X,Y), ancestor(Y,Z).

level(X,X) :- person(X).
level(X,Y) :- level(P,Q), parent(P,X), parent(Q,Y).
peer(X,Y) :- level(X,Y), X != Y.

#show ancestor/2.
#show peer/2.
