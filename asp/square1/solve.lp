% Square-1: solve the whole puzzle, colours and equator too, in two stages.
%
% This is a plan like any other: guess the turns, follow the pieces, and test that they get home.
% Alone it would take years, so meeting.lp says how long the plan is and where it passes.
% The solution is short, but not always the shortest.
%
% Input   a position, as in moves.lp
% Output  move(Step,Up,Down)   turn the layers by (Up,Down); a slice comes between each two moves
% Run     clingo solve.lp position.lp

#include <incmode>.
#include "meeting.lp".

% incmode tries t = 0, 1, 2, ... slices. Only input that is no position gets as far as this.
#const imax = 20.

width(corner(0..7),2).
width(edge(0..7),1).

#program check(t).

#external query(t).
:- query(t), not met(t).

% Two slices with (6,0) between them can do the work of one, so the equator costs one at most.
slices(t + (t+Flipped)\2) :- met(t), equator(Flipped).

% Generate: the plan follows the opening, and then turns each layer as it likes. The last slice
% is never dictated, since it may have to put the equator right or the puzzle the right way up.
dictated(Step) :- lead(Step,_,_), met(t), Step < t-1.
by(Step,top,Up; Step,bottom,Down) :- lead(Step,Up,Down), dictated(Step).
{ by(Step,Layer,N) : amount(N) } = 1 :-
    slices(Last), Step = 0..Last, other(Layer,_), not dictated(Step).

% Define: where each piece is after so many slices, and after the next turn.
here(0,Piece,Place) :- lies(Piece,Place), met(t).
held(Step,Piece,To) :- here(Step,Piece,(Layer,Slot)), by(Step,Layer,N), turned((Layer,Slot),N,To).
here(Step+1,Piece,To) :- held(Step,Piece,Place), sliced(Place,To), slices(Last), Step < Last.

% Test: no corner lies across the cut when a slice is due.
:- held(Step,corner(_),(_,(5;11))), slices(Last), Step < Last.

% Test: in the end every piece is at home.
:- slices(Last), home(Piece,Place), not held(Last,Piece,Place).

% Speed: until the last slice, the pieces are in the order of a waypoint, and moves are plain.
{ via(Step,Cube) : waypoint(Step,Cube) } = 1 :- waypoint(Step,_), met(t), 0 < Step < t.
after(Step,P,Q) :- via(Step,Cube), order(Cube,P,Q).
:- after(Step,P,Q), here(Step,P,(Layer,Slot)), width(P,W), not here(Step,Q,(Layer,(Slot+W)\12)).
:- move(Step,Up,Down), not plain(Up,Down), slices(Last), Step < Last-1.

move(Step,Up,Down) :- by(Step,top,Up), by(Step,bottom,Down).

#show move/3.
