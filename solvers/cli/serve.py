"""`puzzlingo serve`: the workbench in a browser, or the practice server of some assignments."""

import argparse
import gc
import re
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import ExitStack, closing
from importlib.util import find_spec
from typing import TYPE_CHECKING

from solvers.base.errors import InputError, Stopped
from solvers.base.hosts import is_loopback
from solvers.base.lazy import lazy_in
from solvers.base.progress import Progress
from solvers.cli import arguments, cluster_flags, console, status
from solvers.course import builtin
from solvers.course.cluster import Connection, connection
from solvers.engine.clock import GLANCE
from solvers.engine.worker import Limits
from solvers.engine.workers import Workers, cores
from solvers.harness import options
from solvers.server import limits
from solvers.server.link import CLASS_PAGE, Link

if TYPE_CHECKING:
    from solvers.server import app, cluster_pool, commands, fair_queue, guard, listener, pool, room
    from solvers.server.room import Room
else:  # they need the extra
    app, cluster_pool, commands, fair_queue, guard, listener, pool, room = lazy_in(
        "solvers.server",
        *("app", "cluster_pool", "commands", "fair_queue", "guard", "listener", "pool", "room"),
    )

_EXTRA = ("cachetools", "nicegui", "platformdirs", "pydantic", "starlette", "uvicorn")
_INSTALL = 'serve needs its extra. In a clone of puzzlingo: python -m pip install ".[serve]"'
_PORT = 8417
_CARGO = "the model"
_PLAIN = "warning: keys and programs travel unencrypted; docs/serve.md says how to add TLS"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    text = "an assignment's folder, or a puzzle's name, for a class to practise; may be repeated"
    parser.add_argument(
        "-a", "--assignment", action="append", default=[], metavar="ASSIGNMENT", help=text
    )
    text = "listen on this address, such as 0.0.0.0 for all (default: this machine alone)"
    parser.add_argument("--host", default="127.0.0.1", help=text)
    text = f"0 takes a free one (default: {_PORT})"
    parser.add_argument("--port", type=_port, default=_PORT, metavar="N", help=text)
    text = "the address under which others reach it, such as https://asp.example.org"
    parser.add_argument("--url", type=_url, help=text)
    text = "make new keys, so that the old links stop working"
    parser.add_argument("--new-keys", action="store_true", help=text)
    parser.add_argument("--no-browser", action="store_true", help="do not open the workbench")
    arguments.add_jobs(parser)
    arguments.add_timeout(parser, "time limit for one job", limits.JOB_SECONDS)
    arguments.add_memory(parser, limits.MEGABYTES)
    cluster_flags.add_cluster(parser, _CARGO)


def _port(text: str) -> int:
    if not re.fullmatch("[0-9]{1,5}", text) or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"expected a number from 0 to 65535, not {text!r}")
    return int(text)


def _url(text: str) -> str:
    try:
        return Link.read(f"{text}?key=any").folder.rstrip("/")
    except InputError:
        cause = f"expected an address such as https://asp.example.org, not {text!r}"
        raise argparse.ArgumentTypeError(cause) from None


def run(args: argparse.Namespace, progress: Progress) -> int:
    if not all(map(find_spec, _EXTRA)):
        raise InputError(_INSTALL)
    route, rooms = cluster_flags.route(args, _CARGO), _rooms(args, progress)
    gc.set_threshold(700)  # Python's own, since this command lives long
    with status.hidden(), ExitStack() as stack:
        socket = stack.enter_context(listener.listen(args.host, args.port, rooms[0].keys.port))
        cluster = stack.enter_context(connection(route)) if route else None
        port, queues = socket.getsockname()[1], _queues(args, cluster, stack)
        for each in rooms:
            each.keys._replace(port=port).save(each.subject)
        served = app.application(rooms, queues, guard.Reach(args.host, args.url))
        thread = stack.enter_context(listener.serving(served, socket))
        for queue in queues:
            stack.callback(queue.close, "the server was stopped")
        _announce(args, rooms, args.url or listener.address_of(args.host, port))
        while thread.is_alive():
            thread.join(GLANCE)
            if cluster and cluster.client.status == "closed":  # it has tried to connect again
                raise Stopped("crash", f"{cluster.address}: the scheduler is gone")
    raise Stopped("crash", "the server has failed")


def _rooms(args: argparse.Namespace, progress: Progress) -> list["Room"]:
    allowed = Limits(args.timeout, args.memory)
    if not args.assignment:
        return [room.workbench(builtin.examples(), builtin.any_puzzle, allowed, args.new_keys)]
    rooms: list[Room] = []
    with Workers(args.jobs, progress) as workers:
        for name in args.assignment:
            progress(f"preparing {name}")
            assignment = builtin.open_assignment(name, secrets=False)
            options.confirm(assignment.settings, assignment.folder)
            if assignment.folder is None:
                assignment = builtin.with_tests_at_hand(assignment)
            rooms.append(room.practice(workers, assignment, allowed, args.new_keys))
            for warning in rooms[-1].warnings:
                console.note(f"warning: {warning}")
    return room.told_apart(rooms)


def _queues(args: argparse.Namespace, cluster: Connection | None, stack: ExitStack) -> "app.Queues":
    def local(ready: int) -> "pool.LocalPool":
        return stack.enter_context(closing(pool.LocalPool(commands.warm_up(), ready)))

    def complain(fault: str) -> None:
        console.note(f"warning: a job failed: {fault}")

    if cluster:
        slots, for_jobs = args.jobs or max(1, cluster.threads), cluster_pool.ClusterPool(cluster)
        if not cluster.threads:
            console.note("warning: the cluster has no workers yet; -j says how many are to come")
    else:
        slots = args.jobs or cores()
        for_jobs = local(min(slots, cores()) + 1)  # one more, for when a long job is paused
    for_lint = local(1)
    for_lint.wait()
    return app.Queues(
        fair_queue.FairQueue(for_jobs, slots, args.timeout, complain),
        fair_queue.FairQueue(for_lint, 1, 2 * limits.LINT_SECONDS, complain),
    )


def _announce(args: argparse.Namespace, rooms: Sequence["Room"], address: str) -> None:
    """Standard output has the links to post, and nothing else."""
    if not (is_loopback(args.host) or address.startswith("https:")):
        console.note(_PLAIN)
    for each in rooms:
        link = Link(f"{address}/{each.name}/", each.keys.student)
        print(link, flush=True)
        if each.tally:
            own = f"{link.folder}{CLASS_PAGE}?key={each.keys.teacher}"
            console.note(f"  Post that link. This one is for you alone: {own}")
        elif not args.no_browser:  # one that runs in the terminal would not return
            threading.Thread(target=webbrowser.open, args=[str(link)], daemon=True).start()
    console.note("Ctrl-C stops the server.")
