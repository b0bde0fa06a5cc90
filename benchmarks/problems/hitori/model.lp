% Hitori: shade cells so that no number is left twice in a row or a column.
%
% Input   cell(R,C,N)        row R, column C holds N; a full grid from (1,1), at least 2 by 2
% Output  black(R,C)         the cell is shaded

% Generate: any cell may be shaded.
{ black(R,C) } :- cell(R,C,_).

white((R,C)) :- cell(R,C,_), not black(R,C).
adjacent((R,C),(S,D)) :- cell(R,C,_), cell(S,D,_), |R-S| + |C-D| = 1.

% Test: no number is unshaded twice in a row.
:- cell(R,C,N), #count { D : cell(R,D,N), white((R,D)) } > 1.

% Test: no number is unshaded twice in a column.
:- cell(R,C,N), #count { S : cell(S,C,N), white((S,C)) } > 1.

% Test: shaded cells share no side.
:- black(R,C), black(S,D), adjacent((R,C),(S,D)).

reached(P) :- P = #min { Q : white(Q) }, white(P).
reached(Q) :- reached(P), adjacent(P,Q), white(Q).

% Test: the unshaded cells are connected.
:- white(P), not reached(P).

#show black/2.
