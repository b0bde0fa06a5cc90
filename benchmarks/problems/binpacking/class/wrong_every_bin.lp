1 { put(X,Y) : bin(Y) } 1 :- item(X,W).

load(Y,L) :- bin(Y), L = #sum { W,X : item(X,W), put(X,Y) }.
overfull(Y) :- load(Y,L), capacity(Max), L > Max.
:- overfull(Y).

open(Y) :- load(Y,L), L > 0.
#minimize { 1,Y : load(Y,L) }.
#show put/2.
