% One slice parts every pair that it moves.
% Scramble: (1,0) / (-1,0)
corner(top,0,4). corner(top,3,5). corner(top,6,2). corner(top,9,3).
edge(top,2,4). edge(top,5,1). edge(top,8,2). edge(top,11,7).
corner(bottom,1,0). corner(bottom,4,1). corner(bottom,7,6). corner(bottom,10,7).
edge(bottom,0,3). edge(bottom,3,0). edge(bottom,6,5). edge(bottom,9,6).
flipped.
