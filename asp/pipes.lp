% Pipe maze: each tile is ground, or a pipe that joins two of its four sides. The
% start tile S hides a pipe that is part of one closed loop; all other pipes are
% junk. Find the pipe under S, the distance along the loop to its farthest tile,
% and how many tiles the loop encloses.
%
% Input   start(R,C)         S is in row R, column C
%         tile(R,C,T)        a pipe; T is ns, ew, ne, nw, se or sw, the sides that it joins
%         rows(R)  cols(C)   the size of the maze
% Output  start_tile(T)  farthest(N)  enclosed(N)      one answer set per loop through S
%         loop(R,C)  inside(R,C)                       as well, with -c tiles=1
% Run     clingo pipes.lp instance.lp 0
%
% A pipe never branches, so nothing needs guessing until the very end. The grounder
% follows every way out of S, and the solver only picks among the loops it found.

#const tiles = 0.
#defined tile/3.

joins(ns,n,s; ew,e,w; ne,n,e; nw,n,w; se,e,s; sw,s,w).
opposite(n,s; s,n; e,w; w,e).
move(n,-1,0; s,1,0; e,0,1; w,0,-1).

% turn(T,D,E,A,B): who enters the pipe T heading D leaves it heading E, a move of (A,B).
turn(T,D,E,A,B) :- joins(T,P,E), opposite(P,D), move(E,A,B).
turn(T,D,E,A,B) :- joins(T,E,P), opposite(P,D), move(E,A,B).

%%% The loop

% walk(W,R,C,D): the walk that left S heading W enters (R,C) heading D. It counts
% no steps, so a tile gives at most one atom per walk.
walk(W,R+A,C+B,W) :- start(R,C), move(W,A,B), not hopeless(W).
walk(W,R+A,C+B,E) :- walk(W,R,C,D), tile(R,C,T), turn(T,D,E,A,B).

% A walk that comes back shows the pipe T under S. A loop can be walked both ways
% round, and only the way that joins/3 lists counts.
closes(W,T) :- start(R,C), walk(W,R,C,D), opposite(D,P), joins(T,W,P).

% Speed: do not set out if no pipe beside S could end the walk in a way that counts.
way_in(P)   :- start(R,C), move(P,A,B), tile(R+A,C+B,T), turn(T,P,_,_,_).
hopeless(W) :- move(W,_,_), not way_in(P) : joins(_,W,P).

% Generate: pick one of the loops.
{ pick(W) : closes(W,_) } = 1.

%%% The two numbers

% The farthest tile lies halfway round.
length(W,N) :- closes(W,_), N = #count { R,C : walk(W,R,C,_) }.

% The shoelace formula: a step east adds the strip above it to the area, and a step
% west takes its strip away. Pick's theorem then counts the tiles within that area.
area(W,|A|)       :- closes(W,_), A = #sum { R,C : walk(W,R,C,e); -R,C : walk(W,R,C,w) }.
within(W,A-N/2+1) :- area(W,A), length(W,N).

#show.
#show start_tile(T) : pick(W), closes(W,T).
#show farthest(N/2) : pick(W), length(W,N).
#show enclosed(N)   : pick(W), within(W,N).

%%% The tiles themselves, with -c tiles=1

on(W,R,C) :- tiles = 1, closes(W,_), walk(W,R,C,_).

% up(W,R,C): the loop joins (R,C) to the tile above it.
up(W,R,C)   :- on(W,R,C), walk(W,R,C,s).
up(W,R+1,C) :- on(W,R,C), walk(W,R,C,n).

% Going along the top of a row, each such tile is a step into the loop or out of it.
% scan(W,R,C,P): just after (R,C) we are in (P = 1) or out (P = 0).
scan(W,R,0,0)     :- up(W,R,_).
scan(W,R,C+1,1-P) :- scan(W,R,C,P), up(W,R,C+1).
scan(W,R,C+1,P)   :- scan(W,R,C,P), not up(W,R,C+1), cols(Last), C < Last.

#show loop(R,C)   : pick(W), on(W,R,C).
#show inside(R,C) : pick(W), scan(W,R,C,1), not on(W,R,C).
