% The pairs are parted without leaving cube shape.
% Scramble: (1,0) / (2,-1) / (4,1) / (-1,0)
corner(top,0,3). corner(top,3,4). corner(top,6,1). corner(top,9,5).
edge(top,2,7). edge(top,5,0). edge(top,8,5). edge(top,11,3).
corner(bottom,1,2). corner(bottom,4,0). corner(bottom,7,6). corner(bottom,10,7).
edge(bottom,0,1). edge(bottom,3,2). edge(bottom,6,4). edge(bottom,9,6).
flipped.
