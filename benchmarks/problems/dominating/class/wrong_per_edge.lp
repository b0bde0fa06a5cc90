adj(A,B) :- edge(A,B).
adj(B,A) :- edge(A,B).

{ dom(A) } :- vertex(A).

watched(A) :- dom(A).
watched(B) :- adj(A,B), dom(A).
:- adj(A,B), not dom(A), not watched(B).

size(N) :- N = #count { A : dom(A) }.
#minimize { N : size(N) }.
#show dom/1.
