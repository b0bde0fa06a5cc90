% Golomb ruler: find the shortest rulers with m marks on which no distance occurs twice.
%
% Input   #const m           the number of marks, at least 2
%         #const l           the marks are at positions 0..l, the first at 0
% Output  mark(P)            there is a mark at position P

% Generate: the ruler has m marks.
{ mark(0..l) } = m.

% Test: the first mark is at 0.
:- not mark(0).

gap(P,Q-P) :- mark(P), mark(Q), P < Q.

% Test: no distance occurs twice.
:- gap(P,D), gap(Q,D), P < Q.

% The ruler is as long as its last mark.
covered(1..P) :- mark(P).
#minimize { 1,P : covered(P) }.

#show mark/1.
