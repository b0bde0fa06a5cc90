% Uneven layers, with a corner across the cut.
% Scramble: / (3,0) / (1,2) / (2,0) / (1,0)
corner(top,2,0). corner(top,5,1). corner(top,11,5).
edge(top,1,2). edge(top,4,0). edge(top,7,3). edge(top,8,7). edge(top,9,1). edge(top,10,4).
corner(bottom,0,2). corner(bottom,2,7). corner(bottom,4,3). corner(bottom,6,4). corner(bottom,9,6).
edge(bottom,8,5). edge(bottom,11,6).
