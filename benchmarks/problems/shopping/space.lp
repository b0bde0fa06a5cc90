% The legal instances: n goods with a price of 1 to 3, a value of 1 to 3 and one or two pieces.

{ good(G,1..3,1..3) } = 1 :- G = 1..n.
{ stock(G,1..2) } = 1 :- G = 1..n.
{ budget(1..5) } = 1.

#show good/3.
#show stock/2.
#show budget/1.
