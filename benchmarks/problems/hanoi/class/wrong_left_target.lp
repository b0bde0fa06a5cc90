step(1..h).
at(X,A,0) :- init(X,A).

% a disc is covered if a smaller one is on the same peg
covered(X,S) :- at(X,A,S), at(Y,A,S), Y < X.
1 { go(X,A,B,S) : at(X,A,S-1), peg(B), A != B } 1 :- step(S).
move(X,B,S) :- go(X,A,B,S).
left(X,B,S) :- go(X,A,B,S).

at(X,B,S) :- move(X,B,S).
at(X,A,S) :- at(X,A,S-1), step(S), not left(X,A,S).

:- move(X,B,S), covered(X,S-1).
:- move(X,B,S), covered(X,S).
:- goal(X,A), not at(X,A,h).
#show move/3.
