% What the rules of a puzzle mean. A puzzle's own file names each instance of each
% rule, and this file gives every name a switch. A deduction needs just those rules
% that must be switched on to force it.
%
% Input   unknown(V,M)        the player must find V, a number from 0 to M
%         counts(R,V)         the rule R adds V to its total
%         notices(R,V)        the rule R adds 1 to its total if V is not 0
%         at_least(R,N)       the total of R is N or more
%         at_most(R,N)        the total of R is N or less
%         either(R,S)         R wants a total above 0 for one of the counting rules S
%         evident(R)          what at_most(R,_) rules out goes without saying
%         place(P)            a node of a graph
%         joins(V,P,Q)        an edge of the graph, if V is not 0
%         connects(R)         the rule R says that the graph is connected
%         forbids_cycles(R)   the rule R says that the graph has no cycle
%         names_only          optional: skip all that follows, to look at the names
% Output  reaches(V,K)        V is K or more

#defined counts/2.  #defined notices/2.  #defined at_least/2.  #defined at_most/2.
#defined place/1.   #defined joins/3.    #defined connects/1.  #defined forbids_cycles/1.
#defined either/2.  #defined names_only/0.

% Every rule has a switch, which is on unless a program turns it off.
rule(R) :- at_least(R,_).
rule(R) :- at_most(R,_).
rule(R) :- either(R,_).
rule(R) :- connects(R).
rule(R) :- forbids_cycles(R).
#external on(R) : rule(R), not names_only. [true]

% Generate: a number for each unknown.
{ reaches(V,1..M) } :- unknown(V,M), not names_only.
:- reaches(V,K), K > 1, not reaches(V,K-1).

% Test: the totals.
:- on(R), at_least(R,N),
   #count { V,K : counts(R,V), reaches(V,K); V,1 : notices(R,V), reaches(V,1) } < N.
:- on(R), at_most(R,N),
   #count { V,K : counts(R,V), reaches(V,K); V,1 : notices(R,V), reaches(V,1) } > N.

% Test: a rule that leaves the choice between some totals has one of them above 0.
used(S) :- counts(S,V), reaches(V,1), either(_,S).
:- on(R), either(R,_), not used(S) : either(R,S).

% Test: every place can be reached from the first.
reached(P) :- P = #min { Q : place(Q) }, P < #sup.
reached(Q) :- reached(P), joins(V,P,Q), reaches(V,1).
reached(P) :- reached(Q), joins(V,P,Q), reaches(V,1).
:- on(R), connects(R), place(P), not reached(P).

% Test: prune each edge that is the last at one of its ends. Only cycles withstand that.
end(V,(P;Q)) :- forbids_cycles(_), joins(V,P,Q).
pruned(V) :- end(V,_), not reaches(V,1).
pruned(V) :- end(V,P), pruned(W) : end(W,P), W != V.
:- on(R), forbids_cycles(R), end(V,_), not pruned(V).
