% Two slices to cube shape, but five with no parity left.
% Scramble: / (3,3) / (1,2) / (2,-2) / (-2,2) /
corner(top,2,2). corner(top,4,6). corner(top,8,5). corner(top,10,7).
edge(top,0,2). edge(top,1,6). edge(top,6,0). edge(top,7,4).
corner(bottom,0,0). corner(bottom,2,4). corner(bottom,6,3). corner(bottom,8,1).
edge(bottom,4,3). edge(bottom,5,7). edge(bottom,10,1). edge(bottom,11,5).
flipped.
