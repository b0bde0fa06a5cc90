{ guard(R) : room(R) } = N :- guards(N).
seen(R) :- guard(R).
seen(S) :- guard(R), door(R,S).
:- room(R), not seen(R).
#show guard/1.
