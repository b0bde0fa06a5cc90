% Square-1: the ways from a given position to cube shape with no parity left.
%
% The map of ../reachability.lp is drawn again with every shape on it twice, once for each
% parity. Then the moves are listed that keep the target within reach.
%
% Input   a position, as in moves.lp
%         allowed(Slices)                   how many slices a way may take
%         any_parity                        optional: cube shape is enough
% Offers  fewest(Slices)                    how many it must take
%         option(Step,State,Up,Down,Next)   a way goes on by turning (Up,Down) and slicing
%         there(Step,State)                 a way ends here

#include "states.lp".

#defined any_parity/0.
#defined allowed/1.

% The map --------------------------------------------------------------------------------

% A case is two shapes and a parity, taken with each layer turned to the ring of its shape.
settled(Form,Shape,Odd) :- twist(Form,_,Shape,Odd), shape(Shape,Shape).

% Some shapes look the same after an odd turn, so neighbours may be joined in both ways.
joined((A,B),(C,D),(P+Q+R+S+Odd)\2) :-
    cross(Top,Bottom,NewTop,NewBottom,Odd),
    settled(Top,A,P), settled(Bottom,B,Q), settled(NewTop,C,R), settled(NewBottom,D,S).

% The target is the case of the solved puzzle.
solved(top,   ((c,o,e,c,o,e),(c,o,e,c,o,e))).
solved(bottom,((e,c,o,e,c,o),(e,c,o,e,c,o))).
reaches((A,B,(P+Q)\2),0) :-
    solved(top,Top), settled(Top,A,P), solved(bottom,Bottom), settled(Bottom,B,Q).
reaches((A,B,1-Parity),0) :- reaches((A,B,Parity),0), any_parity.

% A case is as far away as its shortest walk is long.
reaches((A,B,(Parity+Odd)\2),N+1) :-
    reaches((C,D,Parity),N), joined((A,B),(C,D),Odd), N < horizon.
far(Case,Slices) :- reaches(Case,_), Slices = #min { N : reaches(Case,N) }.

% The ways -------------------------------------------------------------------------------

fewest(Slices) :-
    first((Top,Bottom,Parity)), settled(Top,A,P), settled(Bottom,B,Q),
    far((A,B,(Parity+P+Q)\2),Slices).

% Every state that a way passes is tried with every plain move.
passed(0,State) :- first(State).
tried(State) :- passed(_,State).
leads((Top,Bottom,Parity),Up,Down,(NewTop,NewBottom,(Parity+P+Q+Odd)\2)) :-
    tried((Top,Bottom,Parity)), twist(Top,Up,A,P), twist(Bottom,Down,B,Q), plain(Up,Down),
    cross(A,B,NewTop,NewBottom,Odd).

away((Top,Bottom,Parity),Slices) :-
    leads(_,_,_,(Top,Bottom,Parity)), settled(Top,A,P), settled(Bottom,B,Q),
    far((A,B,(Parity+P+Q)\2),Slices).

% A move is an option if the slices that remain are enough to finish, and a way ends on arrival.
option(Step,State,Up,Down,Next) :-
    passed(Step,State), leads(State,Up,Down,Next), away(Next,Slices),
    allowed(Most), Step + 1 + Slices <= Most.
passed(Step+1,Next) :- option(Step,_,_,_,Next), away(Next,Slices), Slices > 0.
there(Step+1,Next) :- option(Step,_,_,_,Next), away(Next,0).
there(0,State) :- first(State), fewest(0).
