1 { put(X,Y) : bin(Y) } 1 :- item(X,W).

load(Y,L) :- bin(Y), L = #count { X : put(X,Y) }.
overfull(Y) :- load(Y,L), capacity(Max), L > Max.
:- overfull(Y).

open(Y) :- load(Y,L), L > 0.
#minimize { 1,Y : open(Y) }.
#show put/2.
