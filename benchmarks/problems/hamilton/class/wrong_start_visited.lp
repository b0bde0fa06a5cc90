% pick some arcs
{ cycle(U,V) } :- arc(U,V).

:- cycle(U,V), cycle(U,W), V != W.
:- cycle(U,W), cycle(V,W), U != V.

visited(V) :- start(V).
visited(V) :- visited(U), cycle(U,V).
:- node(V), not visited(V).
#show cycle/2.
