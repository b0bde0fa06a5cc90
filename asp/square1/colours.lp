% Square-1: solve the colours without leaving cube shape, in two small plans.
%
% With parity.lp before them, these are three stages, each as short as it can be.
%   pairs    join every corner to the edge that belongs after it
%   blocks   bring the eight pairs home without parting them, and put the equator right
%
% Input   a position, as in moves.lp, that the stage before has left. Others have no answer set.
% Output  move(Step,Up,Down)   turn the layers by (Up,Down); a slice comes between each two moves
% Run     clingo colours.lp position.lp
%         clingo colours.lp position.lp -c stage=blocks

#include <incmode>.
#include "moves.lp".

#const stage = pairs.

% incmode tries t = 0, 1, 2, ... slices, and no stage needs this many.
#const imax = 9.

% Moves of a cube ------------------------------------------------------------------------

quarter(-3;0;3;6).

% A cube can be sliced once a layer is nudged by one slot. The cut then runs either between the
% pairs or through them.
cut(between).
cut(through) :- stage = pairs.
nudge(between,top,0; between,bottom,-1).
nudge(through,top,1; through,bottom,0).

% From cube to cube: nudge, slice, and nudge back.
carry((Layer,Slot),Cut,To) :-
    home(_,(Layer,Slot)), cut(Cut), nudge(Cut,Layer,N), turned((Layer,Slot),N,Nudged),
    sliced(Nudged,(Other,There)), nudge(Cut,Other,M), turned((Other,There),-M,To).

% Ties -----------------------------------------------------------------------------------

% Which piece is which does not matter, only which belong together. So the place of each corner
% is tied to the place of its edge, or to its own home, which no move can shift.
tie(0,Place,Mate) :- stage = pairs, lies(corner(I),Place), lies(edge(I),Mate).
tie(0,Place,home(Home)) :- stage = blocks, lies(corner(I),Place), home(corner(I),Home).

right(Place,Mate) :- stage = pairs, home(corner(I),Place), home(edge(I),Mate).
right(Place,home(Place)) :- stage = blocks, home(corner(_),Place).

% Test: the input is a cube, and in the last stage its pairs are whole.
:- home(corner(_),Place), not lies(corner(_),Place).
:- stage = blocks, lies(corner(I),Place), turned(Place,2,Next), not lies(edge(I),Next).

nudged(0,Layer,0) :- other(Layer,_).

#program step(t).

% Generate: slice t is one of the cuts.
{ slice(t,Cut) : cut(Cut) } = 1.
nudged(t,Layer,N) :- slice(t,Cut), nudge(Cut,Layer,N).

% Define: a slice carries both ends of a tie.
tie(t,To,There) :- held(t-1,Place,Mate), slice(t,Cut), carry(Place,Cut,To), carry(Mate,Cut,There).
tie(t,To,home(Home)) :- held(t-1,Place,home(Home)), slice(t,Cut), carry(Place,Cut,To).

% Speed: a slice never undoes the one before, and only the last may turn the puzzle over.
:- slice(t-1,Cut), slice(t,Cut), by(t-1,top,0), by(t-1,bottom,0).
:- by(t-2,bottom,(-3;6)).

% Speed: each place has one tie, which lets the solver reason back from the goal.
:- right(Place,_), not { tie(t,Place,Mate) } = 1.
:- right(_,Mate), not { tie(t,Place,Mate) } = 1.

% Display: a move is the nudge back, the quarter turns and the next nudge, all in one.
#show move(t-1,(Up+N+17)\12-5,(Down+M+17)\12-5) :
    net(t-1,top,Up), nudged(t,top,N), net(t-1,bottom,Down), nudged(t,bottom,M).

#program check(t).

#external query(t).

% Generate: after slice t, each layer makes some quarter turns.
{ by(t,Layer,N) : quarter(N) } = 1 :- other(Layer,_).
net(t,Layer,N-M) :- by(t,Layer,N), nudged(t,Layer,M).

% Define: so do the turns.
goes(t,(Layer,Slot),To) :- home(_,(Layer,Slot)), by(t,Layer,N), turned((Layer,Slot),N,To).
held(t,To,There) :- tie(t,Place,Mate), goes(t,Place,To), goes(t,Mate,There).
held(t,To,home(Home)) :- tie(t,Place,home(Home)), goes(t,Place,To).

% Test: in the end every tie is right, and after the last stage so is the equator.
:- query(t), right(Place,Mate), not held(t,Place,Mate).
:- query(t), stage = blocks, not equator(t\2).

% Test: pairs are pairs however the puzzle is held, so that stage ends with no needless turn.
:- query(t), stage = pairs, by(t,_,N), N != 0.
:- query(t), stage = pairs, by(t-1,bottom,(-3;6)).

% Speed: turns keep one tie to each place, too.
:- right(Place,_), not { held(t,Place,Mate) } = 1.
:- right(_,Mate), not { held(t,Place,Mate) } = 1.

#show.
#show move(t,(Up+17)\12-5,(Down+17)\12-5) : query(t), net(t,top,Up), net(t,bottom,Down).
