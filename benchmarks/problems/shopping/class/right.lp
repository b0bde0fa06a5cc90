amount(X,0..Max) :- stock(X,Max).
1 { buy(X,K) : amount(X,K) } 1 :- good(X,_,_).

cost(X,K*Price) :- buy(X,K), good(X,Price,_).
worth(X,K*Val) :- buy(X,K), good(X,_,Val).
:- budget(Limit), Limit+1 #sum { C,X : cost(X,C) }.

% value first, then money
#minimize { -W@2,X : worth(X,W) }.
#minimize { C@1,X : cost(X,C) }.
#show buy/2.
