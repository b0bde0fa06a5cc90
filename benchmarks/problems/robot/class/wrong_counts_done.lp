step(1..h).
direction(north;south;east;west).
cell(1..N,1..N) :- size(N).

pos(X,Y,0) :- start(X,Y).
done(T) :- pos(X,Y,T), goal(X,Y).
done(T) :- done(T-1), step(T).
1 { move(D,T) : direction(D) } 1 :- step(T), not done(T-1).

pos(X,Y+1,T) :- pos(X,Y,T-1), move(north,T).
pos(X,Y-1,T) :- pos(X,Y,T-1), move(south,T).
pos(X+1,Y,T) :- pos(X,Y,T-1), move(east,T).
pos(X-1,Y,T) :- pos(X,Y,T-1), move(west,T).

:- pos(X,Y,T), not cell(X,Y).
:- pos(X,Y,T), wall(X,Y).
:- not done(h).

#minimize { 1,T : done(T) }.
#show move/2.
