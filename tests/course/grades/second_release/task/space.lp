n(n). #show n/1.
