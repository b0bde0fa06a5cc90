% Knight's path: from its start, a knight visits every free square of a board once.
%
% Input   free(R,C)          the square in row R and column C is free
%         start(R,C)         one of the free squares
% Output  jump(R,C,S,D)      the knight jumps from (R,C) to (S,D)

% Generate: every free square but the start is entered by one knight's move.
{ jump(R,C,S,D) : free(R,C), |R-S| * |C-D| = 2 } = 1 :- free(S,D), not start(S,D).

% Test: no square is left twice.
:- free(R,C), #count { S,D : jump(R,C,S,D) } > 1.

reached(R,C) :- start(R,C).
reached(S,D) :- reached(R,C), jump(R,C,S,D).

% Test: the path reaches every free square.
:- free(R,C), not reached(R,C).

#show jump/4.
