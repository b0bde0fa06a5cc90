% No slice is needed, and none is possible as it stands.
% Scramble: (2,-2)
corner(top,2,0). corner(top,5,1). corner(top,8,2). corner(top,11,3).
edge(top,1,3). edge(top,4,0). edge(top,7,1). edge(top,10,2).
corner(bottom,2,5). corner(bottom,5,6). corner(bottom,8,7). corner(bottom,11,4).
edge(bottom,1,4). edge(bottom,4,5). edge(bottom,7,6). edge(bottom,10,7).
