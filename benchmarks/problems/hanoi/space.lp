% The legal instances: n discs on three pegs, from any position to any other.

peg(a;b;c).
disc(1..n).
{ init(D,P) : peg(P) } = 1 :- disc(D).
{ goal(D,P) : peg(P) } = 1 :- disc(D).

#show peg/1.
#show disc/1.
#show init/2.
#show goal/2.
