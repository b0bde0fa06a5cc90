% A smallest set of vertices such that each vertex is in it or beside it.
% Input   vertex(V), edge(U,V): undirected, given once in either direction
% Output  dom(V)
#defined edge/2.
% Generate: any vertices are chosen.
{ dom(V) : vertex(V) }.
% Test: every vertex is chosen or has a chosen neighbour.
:- vertex(V), not dom(V), not dom(U) : edge(U,V); not dom(U) : edge(V,U).

#minimize { 1,V : dom(V) }.
#show dom/1.
