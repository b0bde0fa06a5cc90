{ pick(1..N) } = 1 :- n(N).
#show pick/1.
tick(0) :- n(2). tick(T+1) :- tick(T), X = 1..2000, X * X = 1.
