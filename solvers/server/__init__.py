"""The workbench and the practice server: a front end to the findings that the commands print.

Asking      job_request  what is asked and what comes back, within the `limits`
            link         what a student is given; the `client` of `--server` needs no extra
Serving     room         the workbench or one assignment, with its `keys` and its class's `tally`
            app          the routes, behind the `guard`; `listener` is the socket and its thread
            fair_queue   who runs when, on the local `pool` or a `cluster_pool`
In a job    commands     from a request to the events of its `job`; `sources` reads what was sent
            exploring    lint, Run and why; `checking` has all that needs the model
            parts        findings as pieces of the page

The server's own process never reads a visitor's program.
"""
