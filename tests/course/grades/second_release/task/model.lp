{ pick(1..N) } = 1 :- n(N).
#show pick/1.
