% The legal instances: n items of size 1 to 3, and b bins with a capacity of 2 to 5.

{ item(I,1..3) } = 1 :- I = 1..n.
bin(1..b).
{ capacity(2..5) } = 1.

#show item/2.
#show bin/1.
#show capacity/1.
