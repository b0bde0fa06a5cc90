% Give each exam a slot and a room.
% Input   exam(E), slots(K), room(R,Seats), takes(Student,E)
% Output  held(E,T,R)   T is in 1..K
#defined takes/2.
% Generate: every exam has one slot and one room.
{ held(E,1..K,R) : room(R,_) } = 1 :- exam(E), slots(K).
% Test: a room holds one exam at a time.
:- held(E,T,R), held(F,T,R), E < F.
% Test: no student has two exams at once.
:- takes(S,E), takes(S,F), E < F, held(E,T,_), held(F,T,_).
% Test: the room seats all who take the exam.
:- held(E,_,R), room(R,C), #count { S : takes(S,E) } > C.
#show held/3.
