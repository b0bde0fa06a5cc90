black(X,Y) :- cell(X,Y,_), not free(X,Y).
free(X,Y) :- cell(X,Y,_), not black(X,Y).

:- free(X,Y1), free(X,Y2), cell(X,Y1,V), cell(X,Y2,V), Y1 < Y2.
:- free(X1,Y), free(X2,Y), cell(X1,Y,V), cell(X2,Y,V), X2 = X1+1.
:- black(X,Y), black(X+1,Y).
:- black(X,Y), black(X,Y+1).

% flood fill from the corner
dir(0,1; 0,-1; 1,0; -1,0).
fill(1,1) :- free(1,1).
fill(1,2) :- black(1,1).
fill(X+DX,Y+DY) :- fill(X,Y), dir(DX,DY), free(X+DX,Y+DY).
:- free(X,Y), not fill(X,Y).
#show black/2.
