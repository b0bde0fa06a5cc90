% Square-1: how many shapes there are, by each way of counting them, and how often each occurs.
%
% Input   none
% Output  layer(Name)                      a layer that can occur
%         case(Top,Bottom,Depth,Weight)    a shape, either way up; its slices from cube shape; and
%                                          its share of the alignments, which are equally likely
%         clear(Top,Bottom,Fewest,Most)    its slices to cube shape with no parity left, for the
%                                          better parity and the worse
%         count(Way,Depth,N)               counted this way, N shapes are Depth slices away
% Run     clingo census.lp

#include "guide.lp".

% Shapes ---------------------------------------------------------------------------------

layer(Name) :- reached((Shape,_)), called(Shape,Name).

% A mirror reverses the slots, so that each corner is entered from its other side.
image(c,o; o,c; e,e).
reversed((A,B,C,D,E,F),(U,V,W,X,Y,Z)) :-
    half((A,B,C,D,E,F)), image(F,U), image(E,V), image(D,W), image(C,X), image(B,Y), image(A,Z).
mirror(Shape,Other) :-
    shape((Right,Left),Shape), reversed(Right,R), reversed(Left,L), shape((L,R),Other).

% A layer has so many rings, and so many rotations if a corner may lie across the cut.
rings(Shape,N) :- shape(_,Shape), N = #count { Ring : shape(Ring,Shape) }.
forms(Shape,N) :- shape(_,Shape), N = #count { Form : shape(Ring,Shape), spin(Ring,_,Form) }.

% Ways to count --------------------------------------------------------------------------

% counts(Way,Depth,What,N): this way of counting takes What as N shapes.
counts(ordered,Depth,(A,B),1)     :- depth((A,B),Depth).
counts(cases,Depth,(A,B),1)       :- depth((A,B),Depth), A <= B.
counts(mirrored,Depth,(A,B),1)    :-
    depth((A,B),Depth), A <= B, mirror(A,C), mirror(B,D), (A,B) <= (C,D), (A,B) <= (D,C).
counts(aligned,Depth,(A,B),M*N)   :- depth((A,B),Depth), rings(A,M), rings(B,N).
counts(rotations,Depth,(A,B),M*N) :- depth((A,B),Depth), forms(A,M), forms(B,N).
counts(cases_with_parity,Depth,(A,B,P),1)     :- far((A,B,P),Depth), A <= B.
counts(aligned_with_parity,Depth,(A,B,P),M*N) :- far((A,B,P),Depth), rings(A,M), rings(B,N).

count(Way,Depth,Total) :-
    counts(Way,Depth,_,_), Total = #sum { N,What : counts(Way,Depth,What,N) }.

% Cases ----------------------------------------------------------------------------------

named((A,B),Top,Bottom) :- reached((A,B)), called(A,Top), called(B,Bottom), Top <= Bottom.

case(Top,Bottom,Depth,Weight) :-
    named((A,B),Top,Bottom), depth((A,B),Depth),
    Weight = #sum { N,Pair : counts(aligned,Depth,Pair,N), Pair = ((A,B);(B,A)) }.

clear(Top,Bottom,Fewest,Most) :-
    named((A,B),Top,Bottom), far((A,B,P),Fewest), far((A,B,1-P),Most), Fewest <= Most.

#show case/4.
#show clear/4.
#show count/3.
