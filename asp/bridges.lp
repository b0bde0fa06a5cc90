% Bridges (Hashiwokakero): join the islands with straight horizontal and vertical
% bridges. A bridge passes over no island and crosses no other bridge. An island
% has as many bridges as its clue says, and every island can be reached from
% every other.
%
% Input   island(R,C,N)      row R, column C holds an island; N is its clue, or any
%         max_bridges(M)     optional: the most bridges between two islands, 1 to 4 (else 2)
%         no_cycles          optional: the bridges form no cycle (a double bridge is none)
%         rows(R)  cols(C)   optional, and used only for drawing
% Output  bridge(R1,C1,R2,C2,K)   K bridges, from the upper or left island to the other
% Run     clingo bridges.lp instance.lp 0

#defined island/3.
#defined max_bridges/1.
#defined no_cycles/0.

limit(M) :- max_bridges(M).
limit(2) :- not max_bridges(_).

land(R,C)  :- island(R,C,_).
col(C)     :- land(_,C).
islands(S) :- S = #count { R,C : land(R,C) }.

% A link joins the island in (R,C) to the nearest one on its right, or below it. Where
% there is none, #min gives #sup.
link(R,C,R,Y) :- land(R,C), Y = #min { D : land(R,D), D > C }, Y < #sup.
link(R,C,X,C) :- land(R,C), X = #min { S : land(S,C), S > R }, X < #sup.

% carries(R,C,X,Y,K) says that a link has at least K bridges, so that each bridge is an
% atom. K exceeds neither clue; clingo puts a name such as any above every number.

% Generate: bridges join neighbouring islands, no more of them than the limit allows.
{ carries(R,C,X,Y,K) } :- link(R,C,X,Y), limit(M), K = 1..M,
                          island(R,C,N), K <= N, island(X,Y,O), K <= O.
:- carries(R,C,X,Y,K), K > 1, not carries(R,C,X,Y,K-1).

% Test: an island has as many bridges as its clue says.
:- island(R,C,N), N != any,
   #count { X,Y,K : carries(R,C,X,Y,K); X,Y,K : carries(X,Y,R,C,K) } != N.

% Define: a horizontal link passes over (R,D), where a vertical one could meet it.
over(R,D,C,Y) :- link(R,C,R,Y), col(D), C < D < Y.

% Test: no two bridges cross.
:- carries(R,C,R,Y,1), over(R,D,C,Y), carries(S,D,X,D,1), S < R, R < X.

% Define: the islands that can be reached from the first.
reached(R,C) :- (R,C) = #min { (X,Y) : land(X,Y) }.
reached(X,Y) :- reached(R,C), carries(R,C,X,Y,1).
reached(R,C) :- reached(X,Y), carries(R,C,X,Y,1).

% Test: the bridges join all islands into one network.
:- land(R,C), not reached(R,C).

% A connected network has a cycle once it uses as many links as there are islands.

% Test: where cycles are forbidden, there is none.
:- no_cycles, land(_,_), islands(S), #count { R,C,X,Y : carries(R,C,X,Y,1) } >= S.

bridge(R,C,X,Y,K) :- carries(R,C,X,Y,K), not carries(R,C,X,Y,K+1).

#show bridge/5.

%%% Shortcuts, which change no answer. tuned/bridges.lp has more, for large boards.

% Speed: two equal clues must not spend all their bridges on each other, unless
% they are the whole board.
:- carries(R,C,X,Y,N), island(R,C,N), island(X,Y,N), islands(S), S > 2.
