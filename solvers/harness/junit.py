"""Verdicts as JUnit XML, which CI systems display."""

from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from solvers.base.words import printable
from solvers.harness.report import Report, differences
from solvers.harness.verdict import Verdict


def as_junit(
    encoding: str, names: Sequence[str], verdicts: Sequence[Verdict], feedback: Mapping[str, str]
) -> str:
    """One test case for each name. Those past the last verdict were never run."""
    failures = sum(verdict.status in ("failure", "timeout") for verdict in verdicts)
    counts = {
        "tests": str(len(names)),
        "failures": str(failures),
        "errors": str(sum(verdict.status == "error" for verdict in verdicts)),
        "skipped": str(len(names) - len(verdicts)),
        "time": f"{sum(verdict.seconds for verdict in verdicts):.3f}",
    }
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", counts, name=printable(encoding))
    for index, name in enumerate(names):
        case = SubElement(suite, "testcase", classname=printable(encoding), name=printable(name))
        if index < len(verdicts):
            _fill(case, verdicts[index], feedback.get(name, ""))
        else:
            SubElement(case, "skipped", message="interrupted")
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'


def _fill(case: Element, verdict: Verdict, feedback: str) -> None:
    case.set("time", f"{verdict.seconds:.3f}")
    if not verdict.passed:
        cause = [*verdict.errors, *differences(verdict)][0].partition("\n")[0]
        tag = "error" if verdict.status == "error" else "failure"
        fault = SubElement(case, tag, type=verdict.status, message=printable(cause))
        lines = f"{Report().text(verdict)}\n\n{feedback}".strip().split("\n")
        fault.text = "\n".join(map(printable, lines))
