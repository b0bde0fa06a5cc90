% Square-1 has only one census, so there are no facts.
