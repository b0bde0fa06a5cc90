% The legal instances: n blocks, from any stacks on the table to any others.

block(1..n).
state(init;goal).
{ on(S,B,table); on(S,B,C) : block(C), C != B } = 1 :- state(S), block(B).
:- state(S), block(C), 2 { on(S,B,C) }.
stands(S,table) :- state(S).
stands(S,B) :- on(S,B,L), stands(S,L).
:- state(S), block(B), not stands(S,B).

init(B,L) :- on(init,B,L).
goal(B,L) :- on(goal,B,L).

#show block/1.
#show init/2.
#show goal/2.
