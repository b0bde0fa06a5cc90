item(1..n).
{ weight(I,1..m) } = 1 :- item(I).
{ value(I,1..m) } = 1 :- item(I).
{ capacity(1..n*m) } = 1.
#show item/1. #show weight/2. #show value/2. #show capacity/1.
