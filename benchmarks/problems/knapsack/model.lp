% The most valuable choice of items that fits.
% Input   item(I), weight(I,W), value(I,V), capacity(C)
% Output  take(I)
% Generate: any items are taken.
{ take(I) : item(I) }.
% Test: the items taken weigh no more than the capacity.
:- capacity(C), #sum { W,I : take(I), weight(I,W) } > C.

#maximize { V,I : take(I), value(I,V) }.
#show take/1.
