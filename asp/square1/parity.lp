% Square-1: reach cube shape with no parity left, in the fewest slices.
%
% Input   a position, as in moves.lp
% Output  move(Step,Up,Down)   turn the layers by (Up,Down); a slice comes between each two moves.
%                              One answer set for each shortest way in plain moves.
% Run     clingo parity.lp position.lp

#include "guide.lp".

allowed(Slices) :- fewest(Slices).

% Generate: in each state on the way, take one of the options.
state(0,State) :- first(State).
{ move(Step,Up,Down) : option(Step,State,Up,Down,_) } = 1 :- state(Step,State), not fewest(Step).
state(Step+1,Next) :- state(Step,State), move(Step,Up,Down), option(Step,State,Up,Down,Next).

% Define: the last move lines the two squares up as a cube.
lined_up(Layer,Form,N) :- solved(Layer,Ring), twist(Form,N,Ring,_), |N| <= 1.
move(Step,Up,Down) :-
    fewest(Step), state(Step,(Top,Bottom,_)), lined_up(top,Top,Up), lined_up(bottom,Bottom,Down).

% Test: the input is a position.
:- not fewest(_).

#show move/3.
