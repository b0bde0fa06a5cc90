% Travelling salesperson: find a cheapest round trip that visits every city once.
%
% Input   city(X)            the cities are 1, 2, ...; there are at least two
%         road(X,Y,C)        a one-way road from X to Y costs C
% Output  trip(X,Y)          the trip goes from X straight to Y

#defined road/3.

% Generate: every city is left by one road.
{ trip(X,Y) : road(X,Y,_) } = 1 :- city(X).

% Test: every city is entered by one road.
:- city(Y), #count { X : trip(X,Y) } != 1.

reached(1).
reached(Y) :- reached(X), trip(X,Y).

% Test: the trip is a single cycle.
:- city(X), not reached(X).

#minimize { C,X : trip(X,Y), road(X,Y,C) }.

#show trip/2.
