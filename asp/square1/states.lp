% Square-1: the state of a position is the form of its layers and its parity.
%
% ../reachability.lp says which turns and slices are possible, and what they do to the layers.
% This file adds what they do to the parity: whether the pieces, read slot by slot, are an odd
% permutation of the solved ones.
%
% Input   a position, as in moves.lp
% Offers  first(State)                    the input, as State = (Top,Bottom,Parity)
%         twist(Form,N,Ring,Odd)          turning by N readies a layer for a slice
%         cross(Top,Bottom,Top',Bottom',Odd)   a slice
%         Odd is 1 if the move changes the parity, and otherwise 0.

#include "../reachability.lp".
#include "moves.lp".

% Only the rules of reachability.lp are wanted, not its answers.
included.

% The first state ------------------------------------------------------------------------

filled(Layer,Slot,e)        :- edge(Layer,Slot,_).
filled(Layer,Slot,c)        :- corner(Layer,Slot,_).
filled(Layer,(Slot+1)\12,o) :- corner(Layer,Slot,_).

% The input need not be a ring: a scramble may end with a corner across the cut.
given(Layer,((A,B,C,D,E,F),(G,H,I,J,K,L))) :-
    filled(Layer,0,A), filled(Layer,1,B), filled(Layer,2,C), filled(Layer,3,D),
    filled(Layer,4,E), filled(Layer,5,F), filled(Layer,6,G), filled(Layer,7,H),
    filled(Layer,8,I), filled(Layer,9,J), filled(Layer,10,K), filled(Layer,11,L).

% Slots are read from the top to the bottom, and the parity counts the pairs out of order.
rank((top,Slot),Slot) :- Slot = 0..11.
rank((bottom,Slot),Slot+12) :- Slot = 0..11.
moved(From,To) :- home(Piece,Home), rank(Home,From), lies(Piece,Place), rank(Place,To).

first((Top,Bottom,N\2)) :-
    given(top,Top), given(bottom,Bottom),
    N = #count { A,B : moved(A,X), moved(B,Y), A < B, X > Y }.

% Parity ---------------------------------------------------------------------------------

form(Ring) :- ring(Ring).
form(Form) :- given(_,Form).

begins(Form,Slot) :-
    form(Form), Form = ((A,B,C,D,E,F),(G,H,I,J,K,L)), Filling != o,
    (Slot,Filling) = (0,A; 1,B; 2,C; 3,D; 4,E; 5,F; 6,G; 7,H; 8,I; 9,J; 10,K; 11,L).

% last(Form,N,Count): so many pieces begin in the last N slots.
last(Form,0,0) :- form(Form).
last(Form,N+1,Count+1) :- last(Form,N,Count), begins(Form,11-N).
last(Form,N+1,Count)   :- last(Form,N,Count), not begins(Form,11-N), N < 12.

% Any form is a ring that has spun, so it turns into the rings that this one turns into.
rotation(Ring,N,Turned) :- turn(Ring,N,Turned).
rotation(Form,(N-Spun+12)\12,Turned) :- given(_,Form), spin(Ring,Spun,Form), turn(Ring,N,Turned).

% Each piece that a turn brings from the end to the front passes all the others.
twist(Form,(N+5)\12-5,Ring,Brought*(All-1)\2) :-
    rotation(Form,N,Ring), last(Form,N,Brought), last(Form,12,All).

% In a slice the right halves, of A and C pieces, pass each other and the B pieces between.
size(Ring,All-Left,Left) :- ring(Ring), last(Ring,6,Left), last(Ring,12,All).
cross(Top,Bottom,NewTop,NewBottom,(A*B + B*C + A*C)\2) :-
    slice(Top,Bottom,NewTop,NewBottom), size(Top,A,B), size(Bottom,C,_).
