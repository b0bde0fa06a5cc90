% The legal instances: any free squares on a board of r rows and c columns, with a start on one.

{ free(1..r,1..c) }.
{ start(R,C) : free(R,C) } = 1.

#show free/2.
#show start/2.
