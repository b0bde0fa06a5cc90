% The legal instances: one-way roads between the cities 1..n, each at a cost of 1 to 3.

city(1..n).
{ road(X,Y,1..3) } 1 :- city(X), city(Y), X != Y.

#show city/1.
#show road/3.
