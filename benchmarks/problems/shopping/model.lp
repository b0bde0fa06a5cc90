% Bounded knapsack: buy goods of the greatest value within a budget, and then as cheaply as possible.
%
% Input   good(G,P,V)        one piece of G has price P and value V
%         stock(G,S)         there are S pieces of G
%         budget(B)
% Output  buy(G,N)           N pieces of G are bought; one atom for each good, so N may be 0

% Generate: of each good, between none and the whole stock is bought.
{ buy(G,0..S) } = 1 :- stock(G,S).

% Test: the prices add up to at most the budget.
:- budget(B), #sum { N*P,G : buy(G,N), good(G,P,_) } > B.

#maximize { N*V@2,G : buy(G,N), good(G,_,V) }.
#minimize { N*P@1,G : buy(G,N), good(G,P,_) }.

#show buy/2.
