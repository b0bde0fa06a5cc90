% The farmer crosses the river at each step 1..h, with at most one item. All start on the
% left bank, and all items must be on the right bank after step h.
% Input   #const h, item(I), eats(I,J)
% Output  carry(I,T)
#defined eats/2.
% Generate: each crossing carries at most one item.
{ carry(I,T) : item(I) } 1 :- T = 1..h.

side(I,0,0) :- item(I).
side(I,1-S,T) :- side(I,S,T-1), carry(I,T).
side(I,S,T) :- side(I,S,T-1), not carry(I,T), T = 1..h.

% Test: an item is carried only from the farmer's bank.
:- carry(I,T), side(I,T\2,T-1).
% Test: nothing is left alone with what eats it.
:- eats(I,J), side(I,S,T), side(J,S,T), S != T\2.
% Test: every item ends on the right bank.
:- side(I,0,h).
#show carry/2.
