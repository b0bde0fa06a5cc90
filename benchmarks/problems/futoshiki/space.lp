size(n).
cell(1..n,1..n).
{ given(R,C,1..n) : cell(R,C) } 2.
:- given(R,C,V), given(R,C,W), V < W.
{ less(R,C,S,D) : cell(R,C), cell(S,D), |R-S|+|C-D| = 1 } 3.
:- less(R,C,S,D), less(S,D,R,C).
#show size/1. #show given/3. #show less/4.
