% Light Up, tuned for a board whose walls are not known when it is grounded. It has the
% same answer sets as ../light.lp, which is the one to learn from. No rule here looks
% further than the next cell, so with ../open/light.lp one grounding serves every
% board of a size.
%
% Input   as for ../light.lp
% Output  light(X,Y)
% Run     clingo tuned/light.lp instance.lp 0

#defined digit/3.
#defined empty/2.

cell(1..R,1..C) :- rows(R), cols(C).
wall(X,Y) :- empty(X,Y).
wall(X,Y) :- digit(X,Y,D), D = 0..4.

% The four steps to a neighbour, and every two and three of them.
step(-1,0; 0,-1; 0,1; 1,0).
two(A,B,C,D)       :- step(A,B), step(C,D), (A,B) < (C,D).
three(A,B,C,D,E,F) :- two(A,B,C,D), two(C,D,E,F).

% Generate: any free cell may hold a light.
{ light(X,Y) } :- cell(X,Y), not wall(X,Y).

% Define: a ray leaves each light by each step, and goes on up to a wall.
ray(X,Y,A,B)     :- light(X,Y), step(A,B).
ray(X+A,Y+B,A,B) :- ray(X,Y,A,B), cell(X+A,Y+B), not wall(X+A,Y+B).

% Test: every free cell is lit. The four steps are written out, here and below, since a
% condition such as "not ray(X,Y,A,B) : step(A,B)" would add a hidden atom to each cell.
:- cell(X,Y), not wall(X,Y),
   not ray(X,Y,-1,0), not ray(X,Y,0,-1), not ray(X,Y,0,1), not ray(X,Y,1,0).

% Test: no light shines on another.
:- light(X,Y), ray(X,Y-1,0,1).
:- light(X,Y), ray(X-1,Y,1,0).

% A count for each of the five clues in each cell would double the atoms. Clauses add none.

% Test: no clue has too many lights beside it.
:- digit(X,Y,0), step(A,B), light(X+A,Y+B).
:- digit(X,Y,1), two(A,B,C,D), light(X+A,Y+B), light(X+C,Y+D).
:- digit(X,Y,2), three(A,B,C,D,E,F), light(X+A,Y+B), light(X+C,Y+D), light(X+E,Y+F).
:- digit(X,Y,3), light(X-1,Y), light(X,Y-1), light(X,Y+1), light(X+1,Y).

% Test: no clue has too few.
:- digit(X,Y,4), step(A,B), not light(X+A,Y+B).
:- digit(X,Y,3), two(A,B,C,D), not light(X+A,Y+B), not light(X+C,Y+D).
:- digit(X,Y,2), three(A,B,C,D,E,F), not light(X+A,Y+B), not light(X+C,Y+D), not light(X+E,Y+F).
:- digit(X,Y,1), not light(X-1,Y), not light(X,Y-1), not light(X,Y+1), not light(X+1,Y).

#show light/2.
