"""What a visitor may ask of the server. docs/serve.md states each of them."""

PROGRAM_CHARACTERS = 100_000  # with the files that it includes
INSTANCE_CHARACTERS = 200_000
REQUEST_BYTES = 2 << 20
KEPT_TESTS = 20
ANSWERS = 1000  # that Run lists

JOB_SECONDS = 90  # of running, by default; waiting does not count
MEGABYTES = 1024  # of each process, by default
RUN_SECONDS = 10  # for one run of clingo under Run
LINT_SECONDS = 5
RESULT_BYTES = 16 << 20

JOBS_OF_A_VISITOR = 8
QUEUED_JOBS = 200
CONNECTIONS = 900  # many systems allow a process 1,024 open files


class Refusal(Exception):
    """A request that is not taken. Its text is the whole answer."""

    def __init__(self, status: int, cause: str, again_in: int | None = None) -> None:
        """`status` is HTTP's, and `again_in` is in seconds."""
        super().__init__(cause + (f"; try again in {again_in} s" if again_in else ""))
        self.status, self.again_in = status, again_in
