import pytest

from solvers.base.errors import InputError
from solvers.base.files import write_atomically
from tests.support.suites import PICK, picks

PRODUCTS = ["<!doctype html>", "<svg/>", b"\x89PNG\r\n", b"PK\x03\x04", '{"score": 1}']


@pytest.mark.parametrize("product", PRODUCTS)
@pytest.mark.parametrize(
    ("name", "work"),
    [
        ("light.lp", b"a."),
        ("mine.txt", PICK.encode("utf-16")),
        ("board", b"rows(3).\r\n"),
        ("ex01.json", picks(2).encode()),
        ("ex01.out", b'{\n "Solver": "clingo",\n "Call": []}'),
    ],
)
def test_a_product_never_replaces_work(tmp_path, product, name, work):
    (tmp_path / name).write_bytes(work)
    with pytest.raises(InputError, match="is not replaced"):
        write_atomically(tmp_path / name, product)
    assert (tmp_path / name).read_bytes() == work


@pytest.mark.parametrize("old", [*PRODUCTS, "", "notes", "<pre>a :- b.</pre>"])
def test_it_replaces_anything_else(tmp_path, old):
    write_atomically(tmp_path / "out", old)
    write_atomically(tmp_path / "out", "<p>")
    assert (tmp_path / "out").read_text() == "<p>"
