% WRONG: the #sum tuple lacks the other island
#defined max_bridges/1.
#defined no_cycles/0.
limit(M) :- max_bridges(M).
limit(2) :- not max_bridges(_).
land(R,C) :- island(R,C,_).
link(R,C,R,D) :- land(R,C), land(R,D), C < D, not land(R,X) : X = C+1..D-1.
link(R,C,S,C) :- land(R,C), land(S,C), R < S, not land(X,C) : X = R+1..S-1.
{ bridge(R,C,S,D,1..M) } 1 :- link(R,C,S,D), limit(M).
joins(R,C,S,D,K) :- bridge(R,C,S,D,K).
joins(S,D,R,C,K) :- bridge(R,C,S,D,K).
:- island(R,C,N), N != any, #sum{ K : joins(R,C,S,D,K) } != N.
:- bridge(R,C,R,D,_), bridge(A,X,B,X,_), C < X, X < D, A < R, R < B.
reached(R,C) :- (R,C) = #min{ (S,D) : land(S,D) }.
reached(S,D) :- reached(R,C), joins(R,C,S,D,_).
:- land(R,C), not reached(R,C).
:- no_cycles, N = #count{ R,C : land(R,C) }, #count{ R,C,S,D : bridge(R,C,S,D,_) } >= N.
#show bridge/5.
