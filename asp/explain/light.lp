% Light Up, with a name for each instance of each rule. All that explain, hint and
% generate know about solving the puzzle stands here; rules.lp says what it means.
%
% Input   as for ../light.lp
% Output  light(X,Y)
% Run     clingo explain/light.lp instance.lp 0

#include "rules.lp".
#defined digit/3.
#defined empty/2.

free(X,Y) :- rows(R), cols(C), X = 1..R, Y = 1..C, not empty(X,Y), not digit(X,Y,_).

% A free cell holds no light or one.
unknown(cell(X,Y),1) :- free(X,Y).

% in(X,Y,Run): a run is a stretch of free cells from wall to wall, named after its first cell.
in(X,Y,across(X,Y))   :- free(X,Y), not free(X,Y-1).
in(X,Y+1,across(X,S)) :- in(X,Y,across(X,S)), free(X,Y+1).
in(X,Y,down(X,Y))     :- free(X,Y), not free(X-1,Y).
in(X+1,Y,down(T,Y))   :- in(X,Y,down(T,Y)), free(X+1,Y).

% across(X,Y) and down(X,Y): the run holds at most one light. A player sees at a
% glance which cells a light shines on.
counts(Run,cell(X,Y)) :- in(X,Y,Run).
at_most(Run,1)        :- in(_,_,Run).
evident(Run)          :- in(_,_,Run).

% lit(X,Y): a light stands in one of the two runs through the cell.
either(lit(X,Y),Run) :- in(X,Y,Run).

% clue(X,Y): the wall has as many lights beside it as it says.
beside(X,Y,(X-1,Y; X+1,Y; X,Y-1; X,Y+1)) :- digit(X,Y,_).
counts(clue(X,Y),cell(A,B)) :- beside(X,Y,(A,B)), free(A,B).
at_least(clue(X,Y),D)       :- digit(X,Y,D).
at_most(clue(X,Y),D)        :- digit(X,Y,D).

#show.
#show light(X,Y) : reaches(cell(X,Y),1).
