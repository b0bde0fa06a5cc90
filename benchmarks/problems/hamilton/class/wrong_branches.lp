% pick some arcs
{ cycle(U,V) } :- arc(U,V).

:- cycle(U,W), cycle(V,W), U != V.

visited(V) :- start(U), cycle(U,V).
visited(V) :- visited(U), cycle(U,V).
:- node(V), not visited(V).
#show cycle/2.
