exam(1..n).
slots(k).
{ room(R,1..3) } = 1 :- R = (a;b).
{ takes(S,E) } :- S = (ann;bob;cy), exam(E).
#show exam/1. #show slots/1. #show room/2. #show takes/2.
