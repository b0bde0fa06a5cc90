% The legal instances: n guests, of whom any two are friends, enemies or neither.

guest(1..n).
{ friends(G,H); friends(H,G); enemies(G,H); enemies(H,G) } 1 :- guest(G), guest(H), G < H.

#show guest/1.
#show friends/2.
#show enemies/2.
