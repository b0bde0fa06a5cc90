% Bridges, with a name for each instance of each rule. All that explain, hint and
% generate know about solving the puzzle stands here; rules.lp says what it means.
%
% Input   as for ../bridges.lp
% Output  bridge(R1,C1,R2,C2,K)
% Run     clingo explain/bridges.lp instance.lp 0

#include "rules.lp".
#defined island/3.
#defined max_bridges/1.
#defined no_cycles/0.

limit(M) :- max_bridges(M).
limit(2) :- not max_bridges(_).

% A link runs from an island to the next one to its right, or the next one below it.
land(R,C)    :- island(R,C,_).
right(R,C,D) :- land(R,C), D = #min { X : land(R,X), X > C }, D < #sup.
below(R,C,S) :- land(R,C), S = #min { X : land(X,C), X > R }, S < #sup.

place(at(R,C)) :- land(R,C).
joins(link(R,C,R,D),at(R,C),at(R,D)) :- right(R,C,D).
joins(link(R,C,S,C),at(R,C),at(S,C)) :- below(R,C,S).

% A link carries any number of bridges up to the limit.
unknown(L,M) :- joins(L,_,_), limit(M).

% clue(R,C): the island has as many bridges as it says. A player sees at a glance
% how many more it can take.
numbered(R,C,N)       :- island(R,C,N), N != any.
counts(clue(R,C),L)   :- numbered(R,C,_), joins(L,at(R,C),_).
counts(clue(R,C),L)   :- numbered(R,C,_), joins(L,_,at(R,C)).
at_least(clue(R,C),N) :- numbered(R,C,N).
at_most(clue(R,C),N)  :- numbered(R,C,N).
evident(clue(R,C))    :- numbered(R,C,_).

% crossing(R,C): at most one of the two links over this cell carries bridges.
row(R) :- right(R,_,_).
col(C) :- below(_,C,_).
across(R,X,link(R,C,R,D)) :- right(R,C,D), col(X), C < X, X < D.
down(X,C,link(R,C,S,C))   :- below(R,C,S), row(X), R < X, X < S.
notices(crossing(R,C),(H;V)) :- across(R,C,H), down(R,C,V).
at_most(crossing(R,C),1)     :- notices(crossing(R,C),_).
evident(crossing(R,C))       :- notices(crossing(R,C),_).

% connected and acyclic: the bridges join all the islands, on some boards without a cycle.
connects(connected).
forbids_cycles(acyclic) :- no_cycles.

#show.
#show bridge(R,C,S,D,K) : reaches(link(R,C,S,D),K), not reaches(link(R,C,S,D),K+1).
