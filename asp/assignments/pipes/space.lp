% Every pipe maze of r rows and c columns.
%
% Run     clingo space.lp -c r=2 -c c=2 0

rows(r).
cols(c).

% One tile is the start. Each of the others is ground or a pipe.
{ start(1..r,1..c) } = 1.
{ tile(R,C,(ns;ew;ne;nw;se;sw)) } 1 :- R = 1..r, C = 1..c, not start(R,C).

#show rows/1.
#show cols/1.
#show start/2.
#show tile/3.
