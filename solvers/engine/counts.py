"""What clingo has counted in its last search.

`Control.statistics` copies a hundred values, which takes as long as to solve a small instance.
This asks the C API beneath it for one.
"""

from typing import Any, cast

import clingo
from clingo import Control

CONFLICTS = "solving.solvers.conflicts"

_C = cast(Any, clingo)._internal


def counted(control: Control, path: str) -> int:
    """The value at a path of `Control.statistics`, with dots between its keys."""
    api, call = _C._lib, _C._c_call
    counts = call("clingo_statistics_t*", api.clingo_control_statistics, cast(Any, control)._rep)
    key = call("uint64_t", api.clingo_statistics_root, counts)
    for name in path.split("."):
        key = call("uint64_t", api.clingo_statistics_map_at, counts, key, name.encode())
    return int(call("double", api.clingo_statistics_value_get, counts, key))
