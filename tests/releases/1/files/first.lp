p(1).
#show p/1.
