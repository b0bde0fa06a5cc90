% pick some roads
{ trip(A,B) } :- road(A,B,_).
:- trip(A,B), trip(A,C), B != C.
:- trip(A,C), trip(B,C), A != B.

% we have to get everywhere, and back home
home(H) :- H = #min { A : city(A) }.
visited(B) :- home(A), trip(A,B).
visited(B) :- visited(A), trip(A,B).
:- city(A), not visited(A).

paid(A,B,P) :- trip(A,B), road(A,B,P).
#minimize { P : paid(A,B,P) }.
#show trip/2.
