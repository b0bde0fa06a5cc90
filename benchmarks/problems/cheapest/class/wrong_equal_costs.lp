link(A,B) :- road(A,B,_).

% walk from the source until the target is met
on(A) :- from(A).
1 { path(A,B) : link(A,B) } 1 :- on(A), not to(A).
on(B) :- path(A,B).

arrived :- on(A), to(A).
:- not arrived.

paid(A,B,W) :- path(A,B), road(A,B,W).
#minimize { W : paid(A,B,W) }.
#show path/2.
