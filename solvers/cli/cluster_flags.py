"""The flags that lead to a Dask cluster. The `cargo` is what its jobs hold that is secret."""

import argparse
from pathlib import Path

from solvers.course.cluster import Route, Tls, route_to


def add_cluster(parser: argparse.ArgumentParser, cargo: str) -> None:
    """All that `route` reads."""
    text = "run on the workers of this Dask scheduler, such as tls://host:8786"
    parser.add_argument("--cluster", metavar="ADDRESS", help=text)
    for flag, text in (
        ("--tls-ca-file", "the certificate of the cluster's authority"),
        ("--tls-cert", "your certificate for the cluster"),
        ("--tls-key", "its private key"),
    ):
        text += " (default: Dask's configuration)"
        parser.add_argument(flag, type=Path, metavar="FILE", help=text)
    text = f"send {cargo} to other machines unencrypted"
    parser.add_argument("--allow-plain-tcp", action="store_true", help=text)


def route(args: argparse.Namespace, cargo: str) -> Route | None:
    """None without `--cluster`."""
    tls = Tls(args.tls_ca_file, args.tls_cert, args.tls_key)
    return route_to(args.cluster, tls, args.allow_plain_tcp, cargo) if args.cluster else None
