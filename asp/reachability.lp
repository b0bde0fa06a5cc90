% Square-1: which shapes can the puzzle take, and how does one lead to another?
%
% The top and the bottom layer are rings of corners (60 degrees) and edges (30 degrees).
% Either layer turns freely. A slice turns the right half of the puzzle over, and is only
% possible while no corner lies across the cut. Colours and the equator are ignored here.
%
% Input   start(Top,Bottom)         a shape, by the names at the end: start("kite","square")
%         goal(Top,Bottom)          optional, square/square by default; either way up counts
% Output  at(Step,Top,Bottom)       the shape after Step slices; one answer set for each
%                                   shortest sequence of shapes from start to goal
%         With no start, the map instead:
%         layer(Name)               a layer that can occur
%         cube(Top,Bottom,Depth)    a shape that can occur, Depth slices from the goal
% Run     clingo reachability.lp instance.lp 0

#defined start/2.
#defined goal/2.

% The farthest to look. Raising it changes nothing: no two shapes are more slices apart.
#const horizon = 7.

% Layers ---------------------------------------------------------------------------------

% A layer has twelve slots of 30 degrees. An edge fills one, e, and a corner two, c then o.
follows(c,o).
follows((o;e),(c;e)).

% A half is six slots of whole pieces: it could stand between two edges.
half((A,B,C,D,E,F)) :-
    follows(e,A), follows(A,B), follows(B,C), follows(C,D), follows(D,E), follows(E,F),
    follows(F,e).

% A ring is a layer ready for a slice: its right half, then its left, each read clockwise
% from the layer's own face.
ring((Right,Left)) :- half(Right), half(Left).

% Moves ----------------------------------------------------------------------------------

% Spinning a ring by one more slot brings its last slot to the front.
spin(Ring,0,Ring) :- ring(Ring).
spin(Ring,N+1,((L,A,B,C,D,E),(F,G,H,I,J,K))) :-
    spin(Ring,N,((A,B,C,D,E,F),(G,H,I,J,K,L))), N < 5.

% A turn is a spin that leaves no corner across the cut. Six slots more exchange the halves.
turn(Ring,N,Turned) :- spin(Ring,N,Turned), ring(Turned).
turn(Ring,N+6,(Left,Right)) :- spin(Ring,N,(Right,Left)), ring((Right,Left)).

% Rings that differ by a turn have the same shape, and the least of them stands for all.
shape(Ring,Shape) :- ring(Ring), Shape = #min { Turned : turn(Ring,_,Turned) }.

% A slice swaps the right halves. Neither is reversed: each now shows the other face.
slice((TopRight,TopLeft),(BottomRight,BottomLeft),(BottomRight,TopLeft),(TopRight,BottomLeft)) :-
    reached((Top,Bottom)), shape((TopRight,TopLeft),Top), shape((BottomRight,BottomLeft),Bottom).

% The map --------------------------------------------------------------------------------

% The shape of the whole puzzle is a pair, and two pairs are neighbours if a slice joins them.
neighbour((A,B),(C,D)) :-
    slice(Top,Bottom,NewTop,NewBottom),
    shape(Top,A), shape(Bottom,B), shape(NewTop,C), shape(NewBottom,D).

% The cube is reached, and so is every neighbour of a reached shape.
reached((Square,Square)) :- called(Square,"square").
reached(Next) :- neighbour(_,Next).

% Distances ------------------------------------------------------------------------------

wanted(Top,Bottom) :- goal(Top,Bottom).
wanted("square","square") :- not goal(_,_).

% A walk of N slices leads from this shape to the goal, held either way up.
walk((A,B),0) :- wanted(Top,Bottom), called(A,Top), called(B,Bottom).
walk((B,A),0) :- walk((A,B),0).
walk(Pair,N+1) :- walk(Next,N), neighbour(Pair,Next), N < horizon.

% The depth of a shape is the length of its shortest walk.
depth(Pair,Depth) :- reached(Pair), Depth = #min { N : walk(Pair,N) }, Depth <= horizon.

% Questions ------------------------------------------------------------------------------

% The encodings in square1/ build on the rules above, and ask questions of their own.
#defined included/0.
asked(path) :- start(_,_), not included.
asked(map) :- not start(_,_), not included.

% Generate: from the start, each step goes to one neighbour that is a slice nearer the goal.
path(0,(A,B)) :- asked(path), start(Top,Bottom), called(A,Top), called(B,Bottom).
{ path(Step+1,Next) : neighbour(Pair,Next), depth(Next,Depth-1) } = 1 :-
    path(Step,Pair), depth(Pair,Depth), Depth > 0.

% Test: the start has a depth. It has none if a name is unknown or a pair of layers impossible.
begun :- path(0,Pair), depth(Pair,_).
:- asked(path), not begun.

% Test: the goal of a map is a shape that can occur.
:- asked(map), not depth(_,0).

% Display: shapes go by name, and the map lists each once, whichever way up.
at(Step,Top,Bottom) :- path(Step,(A,B)), called(A,Top), called(B,Bottom).
layer(Name) :- asked(map), reached((Shape,_)), called(Shape,Name).
cube(Top,Bottom,Depth) :-
    asked(map), depth((A,B),Depth), called(A,Top), called(B,Bottom), Top <= Bottom.

#show at/3.
#show layer/1.
#show cube/3.

% Names ----------------------------------------------------------------------------------

% What cubers call each layer. These are only labels: the moves decide what can occur.
called(Shape,Name) :- name(Name,Ring), shape(Ring,Shape).

name("square",     ((c,o,e,c,o,e),(c,o,e,c,o,e))).
name("kite",       ((c,o,e,c,o,e),(e,c,o,e,c,o))).
name("barrel",     ((c,o,c,o,e,e),(c,o,c,o,e,e))).
name("shield",     ((c,o,c,o,c,o),(e,e,c,o,e,e))).
name("left-fist",  ((c,o,e,c,o,e),(c,o,e,e,c,o))).
name("right-fist", ((c,o,c,o,e,e),(c,o,e,c,o,e))).
name("left-pawn",  ((c,o,c,o,c,o),(e,e,e,c,o,e))).
name("right-pawn", ((c,o,c,o,c,o),(e,c,o,e,e,e))).
name("mushroom",   ((e,c,o,c,o,e),(e,e,c,o,c,o))).
name("scallop",    ((c,o,c,o,c,o),(c,o,e,e,e,e))).
name("pair",       ((c,o,c,o,c,o),(c,o,c,o,e,e))).
name("L",          ((c,o,c,o,c,o),(c,o,e,c,o,e))).
name("line",       ((c,o,c,o,c,o),(e,c,o,c,o,e))).
name("star",       ((c,o,c,o,c,o),(c,o,c,o,c,o))).
name("2-2-2",      ((c,o,e,e,c,o),(e,e,c,o,e,e))).
name("3-3",        ((c,o,c,o,e,e),(e,c,o,e,e,e))).
name("3-2-1",      ((c,o,e,c,o,e),(e,e,c,o,e,e))).
name("3-1-2",      ((c,o,e,c,o,e),(e,c,o,e,e,e))).
name("left-4-2",   ((c,o,c,o,e,e),(e,e,c,o,e,e))).
name("right-4-2",  ((c,o,c,o,e,e),(c,o,e,e,e,e))).
name("4-1-1",      ((c,o,e,c,o,e),(c,o,e,e,e,e))).
name("left-5-1",   ((c,o,c,o,e,e),(e,e,e,c,o,e))).
name("right-5-1",  ((c,o,e,c,o,e),(e,e,e,e,c,o))).
name("6",          ((c,o,c,o,c,o),(e,e,e,e,e,e))).
name("4-4",        ((c,o,e,e,e,e),(c,o,e,e,e,e))).
name("5-3",        ((e,e,e,c,o,e),(e,e,e,e,c,o))).
name("6-2",        ((c,o,e,e,c,o),(e,e,e,e,e,e))).
name("7-1",        ((c,o,e,c,o,e),(e,e,e,e,e,e))).
name("8",          ((c,o,c,o,e,e),(e,e,e,e,e,e))).
