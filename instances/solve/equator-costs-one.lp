% One slice would put the pieces right, but not the equator.
% Scramble: (1,0) / (6,0) / (-1,0)
corner(top,0,0). corner(top,3,1). corner(top,6,4). corner(top,9,5).
edge(top,2,0). edge(top,5,7). edge(top,8,4). edge(top,11,3).
corner(bottom,1,2). corner(bottom,4,3). corner(bottom,7,6). corner(bottom,10,7).
edge(bottom,0,1). edge(bottom,3,2). edge(bottom,6,5). edge(bottom,9,6).
