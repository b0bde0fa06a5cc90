near(R,R) :- room(R).
near(R,S; S,R) :- door(R,S).
{ guard(R) } :- room(R).
:- guards(N), #count { R : guard(R) } > N.
:- room(R), not guard(S) : near(R,S).
#show guard/1.
