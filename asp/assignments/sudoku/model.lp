% Sudoku: fill the grid so that no row, column or box repeats a number.
%
% Input   box_size(S)        a box has S by S cells, and the grid S by S boxes
%         given(R,C,V)       row R, column C holds V; all three count from 1
% Output  value(R,C,V)       for every cell, the given ones too
% Run     clingo model.lp instances/small.lp 0

#defined given/3.

index(1..S*S) :- box_size(S).

% A box is named by its band of rows and its stack of columns.
in_box(R,C,((R-1)/S,(C-1)/S)) :- index(R), index(C), box_size(S).

% Generate: every cell holds one number.
{ value(R,C,V) : index(V) } = 1 :- index(R), index(C).

% Test: the given numbers are kept.
:- given(R,C,V), not value(R,C,V).

% Test: no row repeats a number.
:- index(R), index(V), #count { C : value(R,C,V) } > 1.

% Test: no column repeats a number.
:- index(C), index(V), #count { R : value(R,C,V) } > 1.

% Test: no box repeats a number.
:- in_box(_,_,B), index(V), #count { R,C : value(R,C,V), in_box(R,C,B) } > 1.

#show value/3.
