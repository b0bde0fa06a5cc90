% Nothing to do.
% Scramble: (0,0)
corner(top,0,0). corner(top,3,1). corner(top,6,2). corner(top,9,3).
edge(top,2,0). edge(top,5,1). edge(top,8,2). edge(top,11,3).
corner(bottom,1,4). corner(bottom,4,5). corner(bottom,7,6). corner(bottom,10,7).
edge(bottom,0,7). edge(bottom,3,4). edge(bottom,6,5). edge(bottom,9,6).
