% The legal instances: every grid of r rows and c columns with the numbers 1 to 4.

{ cell(R,C,1..4) } = 1 :- R = 1..r, C = 1..c.

#show cell/3.
