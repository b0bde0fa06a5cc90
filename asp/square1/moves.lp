% Square-1 with its pieces told apart: where they belong, and where the moves take them.
% Every search in this folder includes this file.
%
% Input   corner(Layer,Slot,I)   corner I, 0 to 7, begins in this slot of top or bottom
%         edge(Layer,Slot,I)     edge I, 0 to 7, lies in this slot
%         flipped                the equator is out of shape
%         Slots run from 0 to 11, clockwise from the layer's own face; 0 to 5 are on the right.
%         `puzzlingo convert square1 SCRAMBLE --to facts` prints these facts.
% Offers  home(Piece,Place)      where a piece belongs, as Place = (Layer,Slot)
%         lies(Piece,Place)      where the input has it
%         turned(Place,N,To)     where a turn of its layer takes it
%         sliced(Place,To)       where a slice takes it

#defined corner/3.
#defined edge/3.
#defined flipped/0.

% Pieces ---------------------------------------------------------------------------------

% Pieces are numbered clockwise as they lie when solved, each edge after its corner.
home(corner(I),  (top,3*I))           :- I = 0..3.
home(edge(I),    (top,3*I+2))         :- I = 0..3.
home(corner(I+4),(bottom,3*I+1))      :- I = 0..3.
home(edge(I+4),  (bottom,(3*I+3)\12)) :- I = 0..3.

lies(corner(I),(Layer,Slot)) :- corner(Layer,Slot,I).
lies(edge(I),  (Layer,Slot)) :- edge(Layer,Slot,I).

other(top,bottom).
other(bottom,top).
place((Layer,0..11)) :- other(Layer,_).

% Moves ----------------------------------------------------------------------------------

% Turns are written as in a scramble, in slots clockwise.
amount(-5..6).

% A piece turns with its layer, and a slice takes it to the other layer if it is on the right.
turned((Layer,Slot),N,(Layer,(Slot+N+12)\12)) :- place((Layer,Slot)), amount(N).
sliced((Layer,Slot),(Layer,Slot)) :- place((Layer,Slot)), Slot >= 6.
sliced((Layer,Slot),(Other,Slot)) :- place((Layer,Slot)), Slot < 6, other(Layer,Other).

% Adding (6,6) before a slice only leaves the puzzle the other way up. Of two such moves, the
% plain one turns less.
plain(Up,Down) :- amount(Up), amount(Down), |Up| + |Down| < 6.
plain(Up,Down) :- amount(Up), amount(Down), |Up| + |Down| = 6, Up > 0.

% Every slice flips the equator, so only every other number of slices can leave it in shape.
equator(1) :- flipped.
equator(0) :- not flipped.
