node(1..n).
from(1). to(n).
{ road(X,Y,1..m) } 1 :- node(X), node(Y), X != Y.
:- #count { X,Y : road(X,Y,_) } > 5.
#show node/1. #show from/1. #show to/1. #show road/3.
