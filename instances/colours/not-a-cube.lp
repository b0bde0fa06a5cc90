% No answer set: parity.lp must come first.
% Scramble: /
corner(top,1,4). corner(top,4,5). corner(top,6,2). corner(top,9,3).
edge(top,0,7). edge(top,3,4). edge(top,8,2). edge(top,11,3).
corner(bottom,0,0). corner(bottom,3,1). corner(bottom,7,6). corner(bottom,10,7).
edge(bottom,2,0). edge(bottom,5,1). edge(bottom,6,5). edge(bottom,9,6).
flipped.
