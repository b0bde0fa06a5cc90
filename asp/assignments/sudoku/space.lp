% The legal instances: any givens on a grid with boxes of s by s cells, even givens that clash.
% Each answer set, as shown, is one instance.
%
% Run     clingo space.lp -c s=1 0

box_size(s).

% A cell is blank or holds one number.
{ given(R,C,1..s*s) } 1 :- R = 1..s*s, C = 1..s*s.

#show box_size/1.
#show given/3.
