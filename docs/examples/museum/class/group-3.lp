next(R,S; S,R) :- door(R,S).
N { guard(R) : room(R) } N :- guards(N).
:- room(R), not guard(R), not 1 { guard(S) : next(R,S) } 3.
#show guard/1.
