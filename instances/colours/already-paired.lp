% Only the last stage has work to do.
% Scramble: (0,-1) / (3,0) / (0,1)
corner(top,0,0). corner(top,3,1). corner(top,6,5). corner(top,9,2).
edge(top,2,0). edge(top,5,1). edge(top,8,5). edge(top,11,2).
corner(bottom,1,3). corner(bottom,4,4). corner(bottom,7,6). corner(bottom,10,7).
edge(bottom,0,7). edge(bottom,3,3). edge(bottom,6,4). edge(bottom,9,6).
