"""An assignment with markers throughout its model, its space and its secret tests."""

import re
from base64 import b64decode
from html import unescape

OF_THE_MODEL, OF_THE_SECRETS = re.compile("(?i)zq|4711"), re.compile("(?i)hush|9021")
MANIFEST = 'file = "tour.lp"\nhints = "{}"\n[sizes]\nn = [2, 3]\n'
MODEL = """\
% The zqtrick is reachability.
#const zqone=1.
#defined arc/2. #defined zqarc/2. #defined toll/1.
town(zqdepot) :- #false.
arc(zqdepot,ZQT) :- home(ZQT).
% Generate: every town is left once
% { go(ZQA,ZQB) } :- arc(ZQA,ZQB).
{ go(ZQA,ZQB) : arc(ZQA,ZQB); go(ZQA,zqnowhere) } = zqone :- town(ZQA).
:- go(_,zqnowhere).
% Test: every town is entered once.
zqentered(zqtag(ZQB),ZQN+4711) :- town(ZQB), ZQN = #count { ZQA : go(ZQA,ZQB) }.
:- zqentered(ZQB,ZQN), ZQN != 4712.
% Test: no town is entered twice.
:- town(ZQB), #sum { 47110,ZQA : go(ZQA,ZQB) } > 47110.

zqtown(ZQT+47110,"zqtext") :- town(ZQT).
zqreach(ZQB) :- home(ZQA), go(ZQA,ZQB).
zqreach(ZQB) :- zqreach(ZQA), go(ZQA,ZQB).
% Test: the tour is one loop.
:- zqtown(ZQT,ZQS), not zqreach(ZQT-47110).
% Test: the tour comes home.
:- arc(ZQD,ZQT), not town(ZQD), not zqreach(ZQT), not go(ZQD,ZQT).
% Test: closed roads are not taken.
:- go(ZQA,ZQB), zqarc(ZQA,ZQB).
#show go/2.
"""
TOUR = {
    "assignment.toml": MANIFEST.format("what"),
    "model.lp": MODEL,
    "space.lp": """town(1..n). home(1). zqpair(ZQX,ZQY) :- town(ZQX), town(ZQY), ZQX != ZQY.
{ arc(ZQX,ZQY) } :- zqpair(ZQX,ZQY). #show town/1. #show arc/2. #show home/1.""",
    "instances/two.lp": "town(1..4). home(1). arc(1,2;2,1;3,4;4,3;2,3;4,1).",
    "secret/instances/hushfile.lp": """#const hushsize=9021. #const limit=90210.
town(husha;"hushb";9021). home(husha). arc(husha,"hushb";"hushb",9021;9021,husha).
hushtown(husha). arcs(9021,9021,9021).""",
}
GUESS = "{ go(X,Y) : arc(X,Y) } = 1 :- town(X).\n#show go/2.\n"
ONCE = GUESS + ":- town(Y), #count { X : go(X,Y) } != 1.\n"
WHOLE = ONCE + "r(Y) :- home(X), go(X,Y).\nr(Y) :- r(X), go(X,Y).\n:- town(X), not r(X).\n"
WRONG = {
    "loops": ONCE,
    "near": GUESS + ":- go(X,Y), qarc(X,Y).\n:- ushtown(X), not arcs(X).\n",
    "unsafe": WHOLE + ":- not town(X), not r(X).\n:- go(X,Y), X > size.\n",
    "clash": WHOLE + '#const limit="error: syntax error".\n',
}


def legible(page):
    return unescape(re.sub(r'base64,([^"]*)', lambda svg: b64decode(svg[1]).decode(), page))
