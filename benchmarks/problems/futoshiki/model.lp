% A Latin square with inequality signs.
% Input   size(N), given(R,C,V), less(R,C,R2,C2): the first cell is smaller than its neighbour
% Output  val(R,C,V)
#defined given/3.
#defined less/4.
% Generate: every cell has one value.
{ val(R,C,1..N) } = 1 :- size(N), R = 1..N, C = 1..N.
% Test: no value is twice in a row.
:- val(R,C,V), val(R,D,V), C < D.
% Test: no value is twice in a column.
:- val(R,C,V), val(S,C,V), R < S.
% Test: the given values are kept.
:- given(R,C,V), not val(R,C,V).
% Test: the signs hold.
:- less(R,C,S,D), val(R,C,V), val(S,D,W), V >= W.
#show val/3.
