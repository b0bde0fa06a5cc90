% Towers of Hanoi: bring the discs to their goal pegs in exactly h moves.
%
% Input   #const h           the number of moves
%         peg(P)
%         disc(D)            the discs are 1, 2, ...; a greater number is a larger disc
%         init(D,P)          disc D starts on peg P
%         goal(D,P)          disc D must end on peg P
% Output  move(D,P,T)        move T, from 1 to h, takes disc D to peg P

% Generate: each step moves one disc to one peg.
{ move(D,P,T) : disc(D), peg(P) } = 1 :- T = 1..h.

on(D,P,0) :- init(D,P).
on(D,P,T) :- move(D,P,T).
on(D,P,T) :- on(D,P,T-1), not move(D,_,T), T = 1..h.

% Test: a disc that moves changes its peg.
:- move(D,P,T), on(D,P,T-1).

% Test: only the top disc of a peg moves.
:- move(D,_,T), on(D,P,T-1), on(E,P,T-1), E < D.

% Test: no disc is put on a smaller one.
:- move(D,P,T), on(E,P,T-1), E < D.

% Test: every disc ends on its goal peg.
:- goal(D,P), not on(D,P,h).

#show move/3.
