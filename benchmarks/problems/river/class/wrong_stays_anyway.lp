time(1..h).
opposite(left,right).
opposite(right,left).

farmer(left,0).
farmer(B,T) :- farmer(A,T-1), opposite(A,B), time(T).
at(X,left,0) :- item(X).

0 { carry(X,T) : item(X) } 1 :- time(T).
:- carry(X,T), at(X,A,T-1), not farmer(A,T-1).

at(X,B,T) :- carry(X,T), farmer(B,T).
at(X,A,T) :- at(X,A,T-1), time(T).

alone(X,Y,T) :- at(X,A,T), at(Y,A,T), not farmer(A,T).
:- eats(X,Y), alone(X,Y,T).
:- item(X), not at(X,right,h).
#show carry/2.
