% The layers are whole, but exchanged.
% Scramble: / (6,6) / (-1,1)
corner(top,0,6). corner(top,3,7). corner(top,6,4). corner(top,9,5).
edge(top,2,6). edge(top,5,7). edge(top,8,4). edge(top,11,5).
corner(bottom,1,2). corner(bottom,4,3). corner(bottom,7,0). corner(bottom,10,1).
edge(bottom,0,1). edge(bottom,3,2). edge(bottom,6,3). edge(bottom,9,0).
