item(1..n).
{ eats(I,J) } :- item(I), item(J), I != J.
#show item/1. #show eats/2.
