% Every Light Up board of r rows and c columns.
%
% Run     clingo space.lp -c r=2 -c c=3 0

rows(r).
cols(c).

% A cell is free, a wall without a clue, or a wall with one.
{ empty(X,Y); digit(X,Y,0..4) } 1 :- X = 1..r, Y = 1..c.

#show rows/1.
#show cols/1.
#show empty/2.
#show digit/3.
