% Blocks world: restack the blocks in exactly h moves.
%
% Input   #const h           the number of moves
%         block(B)
%         init(B,L)          block B starts on L, a block or the table
%         goal(B,L)          block B must end on L
% Output  move(B,L,T)        move T, from 1 to h, puts block B on L

location(table).
location(B) :- block(B).

% Generate: each step puts one block on the table or on another block.
{ move(B,L,T) : block(B), location(L), B != L } = 1 :- T = 1..h.

on(B,L,0) :- init(B,L).
on(B,L,T) :- move(B,L,T).
on(B,L,T) :- on(B,L,T-1), not move(B,_,T), T = 1..h.

% Test: a block that moves changes its place.
:- move(B,L,T), on(B,L,T-1).

% Test: only a clear block moves.
:- move(B,_,T), on(_,B,T-1).

% Test: a block is put only on a clear block.
:- move(_,L,T), block(L), on(_,L,T-1).

% Test: every block ends where the goal says.
:- goal(B,L), not on(B,L,h).

#show move/3.
