% Bin packing: pack all items into as few bins as possible.
%
% Input   item(I,S)          item I has size S
%         bin(B)
%         capacity(C)        the same for every bin
% Output  put(I,B)           item I goes into bin B

% Generate: every item goes into one bin.
{ put(I,B) : bin(B) } = 1 :- item(I,_).

% Test: no bin holds more than the capacity.
:- bin(B), capacity(C), #sum { S,I : put(I,B), item(I,S) } > C.

used(B) :- put(_,B).
#minimize { 1,B : used(B) }.

#show put/2.
