% WRONG: junk pipes count as crossings of the loop
#defined tile/3.
opens(ns,n; ns,s; ew,e; ew,w; ne,n; ne,e; nw,n; nw,w; se,s; se,e; sw,s; sw,w).
move(n,-1,0,s; s,1,0,n; e,0,1,w; w,0,-1,e).
{ start_tile(T) : opens(T,_) } = 1.
open(R,C,D) :- tile(R,C,T), opens(T,D).
open(R,C,D) :- start(R,C), start_tile(T), opens(T,D).
joined(R,C,D) :- open(R,C,D), move(D,A,B,E), open(R+A,C+B,E).
loop(R,C) :- start(R,C).
loop(R+A,C+B) :- loop(R,C), joined(R,C,D), move(D,A,B,_).
:- loop(R,C), open(R,C,D), not joined(R,C,D).
farthest(N/2) :- N = #count{ R,C : loop(R,C) }.
crossing(R,C) :- open(R,C,n).
odd(R,C) :- crossing(R,C), not odd(R,C-1).
odd(R,C+1) :- odd(R,C), not crossing(R,C+1), cols(W), C < W.
enclosed(N) :- N = #count{ R,C : odd(R,C), not loop(R,C) }.
#show start_tile/1.
#show farthest/1.
#show enclosed/1.
