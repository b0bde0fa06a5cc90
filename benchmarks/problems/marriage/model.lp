% Stable marriage: pair men and women so that no two would rather have each other.
%
% Input   man(M), woman(W)   equally many, all with different names
%         rank(X,Y,R)        Y is number R on the list of X; 1 is best, and lists are full, without ties
% Output  match(M,W)         M marries W

% Generate: every man marries one woman.
{ match(M,W) : woman(W) } = 1 :- man(M).

% Test: no woman marries two men.
:- match(M,W), match(N,W), M < N.

prefers(X,Y,Z) :- rank(X,Y,R), rank(X,Z,S), R < S.

% Test: no man and woman prefer each other to their partners.
:- match(M,V), match(N,W), prefers(M,W,V), prefers(W,M,N).

#show match/2.
