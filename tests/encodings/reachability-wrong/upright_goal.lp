% WRONG: the goal counts only one way up
#include "../layer_names.lp".
#defined start/2.
#defined goal/2.
spin(N,0,R) :- name(N,R).
spin(N,T+1,((L,A,B,C,D,E),(F,G,H,I,J,K))) :- spin(N,T,((A,B,C,D,E,F),(G,H,I,J,K,L))), T < 11.
held(N,(A,B,C,D,E,F),(G,H,I,J,K,L)) :- spin(N,_,((A,B,C,D,E,F),(G,H,I,J,K,L))), A != o, G != o.
shape("square","square").
shape(C,D) :- slice(_,_,C,D).
slice(A,B,C,D) :- shape(A,B), held(A,P,Q), held(B,R,S), held(C,R,Q), held(D,P,S).
aim(A,B) :- goal(A,B).
aim("square","square") :- not goal(_,_).
walk(A,B,0) :- aim(A,B), shape(A,B).
walk(A,B,N+1) :- walk(C,D,N), slice(A,B,C,D), N < 7.
depth(A,B,M) :- walk(A,B,_), M = #min{ N : walk(A,B,N) }.
at(0,A,B) :- start(A,B).
{ at(T+1,C,D) : slice(A,B,C,D), depth(C,D,M-1) } = 1 :- at(T,A,B), depth(A,B,M), M > 0.
:- start(A,B), not depth(A,B,_).
layer(A) :- not start(_,_), depth(A,_,_).
cube(A,B,M) :- not start(_,_), depth(A,B,M), A <= B.
:- aim(A,B), not shape(A,B).
#show at/3.
#show layer/1.
#show cube/3.
