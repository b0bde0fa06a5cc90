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

land(R,C) :- island(R,C,_).
right(R,C,D) :- land(R,C), D = #min { X : land(R,X), X > C }, D < #sup.
below(R,C,S) :- land(R,C), S = #min { X : land(X,C), X > R }, S < #sup.

link(h(R,C),(R,C),(R,D)) :- right(R,C,D).
link(v(R,C),(R,C),(S,C)) :- below(R,C,S).
clue((R,C),N) :- island(R,C,N).

row(R) :- right(R,_,_).
col(C) :- below(_,C,_).
passes_across(R,X,h(R,C)) :- right(R,C,D), col(X), C < X, X < D.
passes_down(X,C,v(R,C))   :- below(R,C,S), row(X), R < X, X < S.

{ carries(L,K) } :- link(L,I,J), clue(I,N), clue(J,O), limit(M), K = 1..M, K <= N, K <= O.
:- carries(L,K), K > 1, not carries(L,K-1).
:- passes_across(R,C,H), passes_down(R,C,V), carries(H,1), carries(V,1).

side(I,e,h(R,C)) :- link(h(R,C),I,_).
side(J,w,h(R,C)) :- link(h(R,C),_,J).
side(I,s,v(R,C)) :- link(v(R,C),I,_).
side(J,n,v(R,C)) :- link(v(R,C),_,J).
slot(I,D,L) :- side(I,D,L).
slot(I,D,none) :- clue(I,_), D = (n;e;s;w), not side(I,D,_).
carries(L,0) :- slot(_,_,L).
star(N,E,F,G,H) :- clue(I,N), slot(I,n,E), slot(I,e,F), slot(I,s,G), slot(I,w,H).
split(A+B+C+D,A,B,C,D) :- limit(M), A = 0..M, B = 0..M, C = 0..M, D = 0..M.
over(N-1,A,B,C,D) :- split(N,A,B,C,D).
under(N+1,A+1,B+1,C+1,D+1) :- split(N,A,B,C,D).
:- star(N,E,F,G,H), over(N,A,B,C,D), carries(E,A), carries(F,B), carries(G,C), carries(H,D).
:- star(N,E,F,G,H), under(N,A,B,C,D), not carries(E,A), not carries(F,B), not carries(G,C), not carries(H,D).
:- clue(_,N), N != any, limit(M), N > 4*M.

first(I) :- I = #min { J : clue(J,_) }.
reached(I) :- first(I).
reached(J) :- reached(I), link(L,I,J), carries(L,1).
reached(I) :- reached(J), link(L,I,J), carries(L,1).
:- clue(I,_), not reached(I).
islands(S) :- S = #count { I : clue(I,_) }.
:- no_cycles, islands(S), S > 0, #count { L : carries(L,1) } >= S.

% Speed
:- link(L,I,J), clue(I,N), clue(J,N), carries(L,N), islands(S), S > 2.
:- not clue(_,any), S = #sum { N,I : clue(I,N) }, S \ 2 = 1.
tint(I,1) :- first(I), not clue(_,any).
tint(J,-S) :- tint(I,S), link(_,I,J).
tint(I,-S) :- tint(J,S), link(_,I,J).
:- #sum { N*S,I,S : tint(I,S), clue(I,N) } != 0.

#show.
#show bridge(R,C,S,D,K) : link(L,(R,C),(S,D)), carries(L,K), K > 0, not carries(L,K+1).
