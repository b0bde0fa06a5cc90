% Every Bridges board of r rows and c columns, with and without the optional rules.
%
% Run     clingo space.lp -c r=1 -c c=3 0

rows(r).
cols(c).

{ max_bridges(1..4) } 1.
{ no_cycles }.

% A cell is water or an island, and some cell is an island.
{ island(R,C,any); island(R,C,0..16) } 1 :- R = 1..r, C = 1..c.
:- not island(_,_,_).

% No clue asks for more bridges than four sides can take.
limit(M) :- max_bridges(M).
limit(2) :- not max_bridges(_).
:- island(_,_,N), N != any, limit(M), N > 4*M.

#show rows/1.
#show cols/1.
#show island/3.
#show max_bridges/1.
#show no_cycles/0.
