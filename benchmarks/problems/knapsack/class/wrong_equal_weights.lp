fits(X) :- weight(X,W), capacity(Max), W <= Max.
take(X) :- fits(X), not leave(X).
leave(X) :- item(X), not take(X).

load(L) :- L = #sum { W : weight(X,W), take(X) }.
:- load(L), capacity(Max), L > Max.

gain(X,P) :- take(X), value(X,P).
#maximize { P,X : gain(X,P) }.
#show take/1.
