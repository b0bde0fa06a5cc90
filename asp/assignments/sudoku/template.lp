% Please insert the names of the group members:
%
%

% Sudoku: fill the grid so that no row, column or box repeats a number.
%
% Input   box_size(S)        a box has S by S cells, and the grid S by S boxes
%         given(R,C,V)       row R, column C holds V; all three count from 1
% Output  value(R,C,V)       for every cell, the given ones too

#defined given/3.

% Your rules go here.

#show value/3.
