% A robot reaches the goal in as few moves as it can, at most h, made at steps 1, 2, ... with no pause.
% Input   #const h, size(N), wall(X,Y), start(X,Y), goal(X,Y)
% Output  move(D,T)   D is north (Y+1), south, east (X+1) or west
#defined wall/2.
dir(north,0,1; south,0,-1; east,1,0; west,-1,0).
% Generate: each step has at most one move.
{ move(D,T) : dir(D,_,_) } 1 :- T = 1..h.
% Test: the robot makes no pause.
:- move(_,T), T > 1, not move(_,T-1).

at(X,Y,0) :- start(X,Y).
at(X+A,Y+B,T) :- at(X,Y,T-1), move(D,T), dir(D,A,B).
free(X,Y) :- size(N), X = 1..N, Y = 1..N, not wall(X,Y).
% Test: the robot stays on free cells of the grid.
:- at(X,Y,_), not free(X,Y).
% Test: the robot ends on the goal.
:- at(X,Y,T), not move(_,T+1), not goal(X,Y).

#minimize { 1,T : move(_,T) }.
#show move/2.
