% Bridges, tuned for large and hard boards. It has the same answer sets as ../bridges.lp,
% which is the one to learn from. This one grounds in proportion to the islands, and
% lets the solver see more.
%
% Input   as for ../bridges.lp
% Output  bridge(R1,C1,R2,C2,K)
% Run     clingo tuned/bridges.lp instance.lp 0

#defined island/3.
#defined max_bridges/1.
#defined no_cycles/0.

limit(M) :- max_bridges(M).
limit(2) :- not max_bridges(_).

% From here on an island is the pair (R,C), and S is how many there are.
land(R,C)     :- island(R,C,_).
clue((R,C),N) :- island(R,C,N).
islands(S)    :- S = #count { R,C : land(R,C) }.

%%% Neighbours

row(R) :- land(R,_).
col(C) :- land(_,C).

% Each island looks east and south, up to the next island. The line of sight from
% (R,C) is named h(R,C) or v(R,C). next/2, at the end of this file, skips empty water.
east(h(R,C),R,X)  :- land(R,C), not row_end(R,C), next(C,X).
east(L,R,X)       :- east(L,R,C), not land(R,C), next(C,X).
south(v(R,C),X,C) :- land(R,C), not col_end(R,C), next(R,X).
south(L,X,C)      :- south(L,R,C), not land(R,C), next(R,X).

% Speed: the last island of a row or column has nothing to look for.
row_end(R,Z) :- row(R), Z = #max { C : land(R,C) }.
col_end(Z,C) :- col(C), Z = #max { R : land(R,C) }.

% link(L,I,J): the line L from the island I ends at the island J.
link(h(R,C),(R,C),(R,X)) :- east(h(R,C),R,X),  land(R,X).
link(v(R,C),(R,C),(X,C)) :- south(v(R,C),X,C), land(X,C).

%%% Bridges

% Generate: carries(L,K) says that the link L has at least K bridges. K exceeds
% neither clue; clingo puts a name such as any above every number.
{ carries(L,K) } :- link(L,I,J), clue(I,N), clue(J,O), limit(M), K = 1..M, K <= N, K <= O.
:- carries(L,K), K > 1, not carries(L,K-1).

% Test: no two bridges share a patch of water.
:- east(H,R,C), not land(R,C), south(V,R,C), carries(H,1), carries(V,1).

%%% Clues
%
% A #count would say this in one line. Forbidding each way to miss a clue by one
% lets the solver see more, and makes large boards much quicker to search.

% sides(N,E,S,W,U): an island with the clue N has these lines east, south, west and up.
% West and up they are a neighbour's lines, or none if there is no neighbour.
west(J,h(R,C))   :- link(h(R,C),_,J).
west((R,C),none) :- land(R,C), not east(_,R,C).
up(J,v(R,C))     :- link(v(R,C),_,J).
up((R,C),none)   :- land(R,C), not south(_,R,C).
sides(N,h(R,C),v(R,C),W,U) :- island(R,C,N), west((R,C),W), up((R,C),U).

% Every line has at least 0 bridges, even one that meets no island.
carries(none,0).
carries(h(R,C),0) :- land(R,C).
carries(v(R,C),0) :- land(R,C).

% At least A, B, C and D bridges on the four sides are too many for the clue N,
% and fewer than A, B, C and D are too few.
split(A+B+C+D,A,B,C,D) :- limit(M), A = 0..M, B = 0..M, C = 0..M, D = 0..M.
too_many(N-1,A,B,C,D)        :- split(N,A,B,C,D).
too_few(N+1,A+1,B+1,C+1,D+1) :- split(N,A,B,C,D).

% Test: an island has neither too many bridges nor too few. The clue any matches no split.
:- sides(N,E,S,W,U), too_many(N,A,B,C,D),
   carries(E,A), carries(S,B), carries(W,C), carries(U,D).
:- sides(N,E,S,W,U), too_few(N,A,B,C,D),
   not carries(E,A), not carries(S,B), not carries(W,C), not carries(U,D).

% Test: a number that no split adds up to cannot be met at all.
:- island(_,_,N), N != any, not split(N,_,_,_,_).

%%% One network

% Define: the islands that can be reached from the first.
first(I)   :- I = #min { J : clue(J,_) }.
reached(I) :- first(I).
reached(J) :- reached(I), link(L,I,J), carries(L,1).
reached(I) :- reached(J), link(L,I,J), carries(L,1).

% Test: all are reached.
:- clue(I,_), not reached(I).

% Test: a connected network has a cycle once it has as many links as islands.
:- no_cycles, land(_,_), islands(S), #count { L : carries(L,1) } >= S.

%%% Shortcuts, which change no answer

% Speed: two equal clues must not spend all their bridges on each other, unless
% they are the whole board.
:- link(L,I,J), clue(I,N), clue(J,N), carries(L,N), islands(S), S > 2.

% Speed: a bridge has two ends, so the clues add up to an even number.
:- not island(_,_,any), S = #sum { N,R,C : island(R,C,N) }, S \ 2 = 1.

% Speed: tint the two ends of each link 1 and -1. A bridge adds as much to one tint
% as to the other. Where tinting fails, each island gets both tints, which cancel.
tint(I,1)  :- first(I), not island(_,_,any).
tint(J,-T) :- tint(I,T), link(_,I,J).
tint(I,-T) :- tint(J,T), link(_,I,J).
:- #sum { N*T,I,T : tint(I,T), clue(I,N) } != 0.

%%% Sorting the coordinates
%
% next(X,Y): Y is the first number after X that is a row or column in use. A #min over
% all that follow X would be quadratic. Instead, halve the numbers again and again, as in
% a merge sort: where two blocks merge, the last of one comes just before the first of
% the other.

used(0).  % so that negative numbers meet positive ones
used(X) :- row(X).
used(X) :- col(X).

% block(D,B): some coordinate becomes B when it is halved D times.
block(0,X)     :- used(X).
block(D+1,B/2) :- block(D,B), unsorted(D).
unsorted(D)    :- block(D,B), B != 0.
merges(D,B)    :- block(D,B), block(D,B+1), B/2 = (B+1)/2.

% least(D,B,X), most(D,B,X): X is the first, or the last, coordinate in that block.
least(0,X,X)     :- used(X).
least(D+1,B/2,X) :- least(D,B,X), unsorted(D), not merges(D,B-1).
most(0,X,X)      :- used(X).
most(D+1,B/2,X)  :- most(D,B,X), unsorted(D), not merges(D,B).

next(X,Y) :- merges(D,B), most(D,B,X), least(D,B+1,Y).

%%% Display

bridge(R,C,X,Y,K) :- link(L,(R,C),(X,Y)), carries(L,K), K > 0, not carries(L,K+1).

#show bridge/5.
