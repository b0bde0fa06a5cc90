% Every question about the shapes of Square-1: any two layers as the start, whether they
% go together or not, or no start, which asks for the map. With ends=2, a goal as well.
%
% Run     clingo space.lp -c ends=1 0

called("square"; "kite"; "barrel"; "shield"; "left-fist"; "right-fist"; "left-pawn";
       "right-pawn"; "mushroom"; "scallop"; "pair"; "L"; "line"; "star"; "2-2-2"; "3-3";
       "3-2-1"; "3-1-2"; "left-4-2"; "right-4-2"; "4-1-1"; "left-5-1"; "right-5-1"; "6";
       "4-4"; "5-3"; "6-2"; "7-1"; "8").

{ start(Top,Bottom) : called(Top), called(Bottom) } 1.
{ goal(Top,Bottom) : called(Top), called(Bottom) } = 1 :- ends = 2.

% A question has no third end.
:- ends > 2.

#show start/2.
#show goal/2.
