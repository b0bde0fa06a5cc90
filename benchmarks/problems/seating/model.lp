% Seating: seat n guests at a round table, friends side by side and enemies apart.
%
% Input   #const n           the chairs are 1..n, and chair n is beside chair 1
%         guest(G)           there are n of them
%         friends(G,H)       each pair once, in either order
%         enemies(G,H)       likewise
% Output  seat(G,C)          guest G sits on chair C

#defined friends/2.
#defined enemies/2.

% Generate: every guest has one chair.
{ seat(G,1..n) } = 1 :- guest(G).

% Test: no two guests share a chair.
:- seat(G,C), seat(H,C), G < H.

beside(G,H) :- seat(G,C), seat(H,D), |C-D| = (1;n-1).

% Test: friends sit side by side.
:- friends(G,H), not beside(G,H).

% Test: enemies do not sit side by side.
:- enemies(G,H), beside(G,H).

#show seat/2.
