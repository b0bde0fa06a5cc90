% The legal instances: the constants m and l say it all, so there are no facts.

#show.
