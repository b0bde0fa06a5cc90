% Magic square: fill a square with 1..n*n so that rows, columns and both diagonals have one sum.
%
% Input   #const n           the square has n rows and n columns
%         given(R,C,V)       row R, column C must hold V
% Output  value(R,C,V)       row R, column C holds V

#defined given/3.

% Generate: every cell holds one number.
{ value(R,C,1..n*n) } = 1 :- R = 1..n, C = 1..n.

% Test: no number is used twice.
:- V = 1..n*n, #count { R,C : value(R,C,V) } > 1.

% Test: the given numbers are kept.
:- given(R,C,V), not value(R,C,V).

line(row(R),R,C; column(C),R,C) :- R = 1..n, C = 1..n.
line(down,I,I; up,I,n+1-I) :- I = 1..n.

% Test: every row, column and diagonal has the magic sum.
:- line(L,_,_), #sum { V,R,C : line(L,R,C), value(R,C,V) } != n*(n*n+1)/2.

#show value/3.
