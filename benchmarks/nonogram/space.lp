% Every Nonogram of r rows and c columns in which each line's clue fits that line,
% whether or not the rows agree with the columns.

rows(r).
cols(c).

place(row(1..r),1..c).
place(col(1..c),1..r).

% Each line is painted by itself, and its clue is read off.
{ painted(L,P) } :- place(L,P).
run(L,P,P)   :- painted(L,P), not painted(L,P-1).
run(L,F,P+1) :- run(L,F,P), painted(L,P+1).
block(L,I,P-F+1) :- run(L,F,P), not painted(L,P+1), I = #count { G : run(L,G,G), G <= F }.

#show rows/1.
#show cols/1.
#show block/3.
