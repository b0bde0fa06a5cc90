% Square-1: a search from both ends, which tells solve.lp how long a solution is and where it goes.
%
% A solution has two stages. The opening leads to cube shape with no parity left, and the rest
% stays in cube shape. Openings are few, so all the short ones are tried at once. From their ends
% the search goes ahead, and from the solved puzzle it goes back, until the two sides meet.
% There is no choice in this file: the grounder works all of it out.
%
% Input   a position, as in moves.lp
% Offers  met(Slices)            so many slices put the pieces in order, the equator aside
%         lead(Step,Up,Down)     the moves of the opening
%         waypoint(Step,Cube)    where the pieces may be after so many slices, as in order/3
%         order(Cube,P,Q)        piece Q comes after piece P, clockwise

#include "guide.lp".

% How many slices an opening may waste. One more costs about fifteen times the openings.
#const slack = 1.

% How far the search goes back. One more costs ten times the positions, and saves as much ahead.
#const back = 4.

% Openings of four slices are always few, and they give a short scramble a short solution.
allowed(Slices+slack; 4) :- fewest(Slices).

% Layers as numbers ----------------------------------------------------------------------

% The form of a layer tells corners from edges, so one octal digit tells which each piece is.
% The first piece is the first digit: solved, the top layer is 00112233.
digit(Layer,8**Later,I) :-
    lies((corner(I); edge(I)),(Layer,Slot)), given(Layer,Form), last(Form,11-Slot,Later).
number(Layer,X) :- given(Layer,_), X = #sum { I*Weight,Weight : digit(Layer,Weight,I) }.

% Moves become arithmetic. A turn brings the last digits to the front: X\A*B + X/A. Then the
% right half is X/C and the left half X\C.
powers(Form,N,(8**Brought,8**(All-Brought),8**Left)) :-
    twist(Form,N,Ring,_), last(Form,(N+12)\12,Brought), last(Form,12,All), size(Ring,_,Left).

% Openings -------------------------------------------------------------------------------

recipe(Step,(Top,Bottom,Parity),Up,Down,Next,Above,Below) :-
    option(Step,(Top,Bottom,Parity),Up,Down,Next), powers(Top,Up,Above), powers(Bottom,Down,Below).

% An opening keeps its moves, as (Earlier,Up,Down), and the numbers of its two layers.
opening(0,State,none,X,Y) :- first(State), number(top,X), number(bottom,Y).
opening(Step+1,Next,(Moves,Up,Down), V/F*C + U\C, U/C*F + V\F) :-
    opening(Step,State,Moves,X,Y), recipe(Step,State,Up,Down,Next,(A,B,C),(D,E,F)),
    U = X\A*B + X/A, V = Y\D*E + Y/D.

% Cubes ----------------------------------------------------------------------------------

% Turns cost nothing, so positions in cube shape that differ only by turns count as one cube:
% each layer begins with its lowest corner, and the layer with corner 0 comes first.

% A mask keeps the digits of a square that are corners.
mask(Form,7 * (8**7 + 8**5 + 8**3 + 8)) :- solved(top,Square), twist(Form,0,Square,_).
mask(Form,7 * (8**6 + 8**4 + 8**2 + 1)) :- solved(top,Square), twist(Form,(-1;-2),Square,_).

% front(Corners,A,B): the turn that brings the lowest of these corners to the front.
lowest_first(P*8**7 + Q*8**5 + R*8**3 + S*8) :-
    P = 0..7, Q = P+1..7, R = P+1..7, S = P+1..7, Q != R, Q != S, R != S.
front(X\B*A + X/B,A,B) :- lowest_first(X), N = 0..7, A = 8**N, B = 8**(8-N).

ending(Step,Moves, X\A*B + X/A, Y\D*E + Y/D) :-
    there(Step,(Top,Bottom,Parity)), opening(Step,(Top,Bottom,Parity),Moves,X,Y),
    mask(Top,M), front(X & M,A,B), mask(Bottom,N), front(Y & N,D,E).
entry(Step,Moves,(X,Y)) :- ending(Step,Moves,X,Y), X < Y.
entry(Step,Moves,(Y,X)) :- ending(Step,Moves,X,Y), X > Y.

% A move keeps cube shape if it turns both layers into the same ring. Those that leave corner 0
% in its layer are enough.
cubic(Above,Below,Mask) :-
    solved(top,Square), twist(Square,Up,Ring,_), twist(Square,Down,Ring,_), mask(Ring,Mask),
    turned((top,0),Up,Place), sliced(Place,Place),
    powers(Square,Up,Above), powers(Square,Down,Below).

% reach(Side,N,Cube): N slices lead to this cube, from the input or from the solved puzzle.
reach(ahead,Step,Cube) :- entry(Step,_,Cube).
reach(behind,0,(X,Y)) :- in_order(0,X), in_order(4,Y).
in_order(First,X) :- First = (0;4), X = #sum { I * 8**(7-N),N : N = 0..7, I = First + N/2 }.

% The search -----------------------------------------------------------------------------

#program step(t).

% For solutions of t slices, one side goes a slice further: first the solved side, to its limit.
grows(t,behind,N) :- fewest(Slices), N = t - Slices, 0 < N <= back.
grows(t,ahead,t-back).

link(Side,N,(X,Y),(NewX\G*H + NewX/G, NewY\I*J + NewY/I)) :-
    grows(t,Side,N), reach(Side,N-1,(X,Y)), cubic((A,B,C),(D,E,F),Mask),
    U = X\A*B + X/A, V = Y\D*E + Y/D, NewX = V/F*C + U\C, NewY = U/C*F + V\F,
    front(NewX & Mask,G,H), front(NewY & Mask,I,J).
reach(Side,N,Cube) :- grows(t,Side,N), link(Side,N,From,Cube).

#program check(t).

#defined link/4.

% With no slice at all, neither the equator nor an upside-down puzzle can be put right.
possible(t) :- t > 0.
possible(t) :- not flipped, lies(corner(0),(top,_)).

meeting(t,N,Cube) :- possible(t), N = 0..back, reach(ahead,t-N,Cube), reach(behind,N,Cube).
met(t) :- meeting(t,_,_).

% One meeting is enough. Follow the links from it to both ends.
chosen(t,N,Cube) :- met(t), (N,Cube) = #min { (M,Other) : meeting(t,M,Other) }.
trail(ahead,t-N,Cube) :- chosen(t,N,Cube).
trail(behind,N,Cube)  :- chosen(t,N,Cube).
trail(Side,N-1,From)  :- trail(Side,N,Cube), link(Side,N,From,Cube).

% One opening is enough, too.
opened(Step,Moves) :- met(t), (Step,Moves) = #min { (N,M) : trail(ahead,N,Cube), entry(N,M,Cube) }.
opened(Step-1,Earlier) :- opened(Step,(Earlier,_,_)).
lead(Step-1,Up,Down) :- opened(Step,(_,Up,Down)).

waypoint(N,Cube)   :- trail(ahead,N,Cube), not opened(N,_).
waypoint(t-N,Cube) :- trail(behind,N,Cube), met(t).

% Digit N, from the left, of a cube's layer is a corner if N is even.
piece(Cube,X,N,corner(X/8**(7-N)\8)) :- waypoint(_,Cube), Cube = (X,_; _,X), N = (0;2;4;6).
piece(Cube,X,N,edge(X/8**(7-N)\8))   :- waypoint(_,Cube), Cube = (X,_; _,X), N = (1;3;5;7).
order(Cube,P,Q) :- piece(Cube,X,N,P), piece(Cube,X,(N+1)\8,Q).
