1 { p(1..N) } 1 :- n(N).
#show p/1.
