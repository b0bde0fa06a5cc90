adj(A,B) :- edge(A,B).
adj(B,A) :- edge(A,B).

{ dom(A) } :- adj(A,_).

watched(A) :- dom(A).
watched(B) :- adj(A,B), dom(A).
:- vertex(A), not watched(A).

size(N) :- N = #count { A : dom(A) }.
#minimize { N : size(N) }.
#show dom/1.
