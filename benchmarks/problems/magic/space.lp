% The legal instances: a square of n by n with up to two given numbers.

{ given(1..n,1..n,1..n*n) } 2.
:- given(R,C,V), given(R,C,W), V < W.

#show given/3.
