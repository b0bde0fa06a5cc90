time(0..h).
holds(on(X,Y),0) :- init(X,Y).

clear(table,I) :- time(I).
clear(X,I) :- block(X), time(I), not holds(on(_,X),I).
possible(X,Y,I+1) :- block(X), clear(X,I), clear(Y,I), X != Y, not holds(on(X,Y),I).
1 { move(X,Y,I) : possible(X,Y,I) } 1 :- time(I), I > 0.

% effects, and what stays as it is
lifted(X,I) :- move(X,Y,I).
holds(on(X,Y),I) :- move(X,Y,I).
holds(on(X,Y),I+1) :- holds(on(X,Y),I), not lifted(X,I), I < h.

:- goal(X,Y), not holds(on(X,Y),h).
#show move/3.
