"""All SQL of the tables is in `table/model`."""

import ast
import re

import pytest

from tests.support import ROOT

SOURCE = ROOT / "src" / "spielleiter"
_SQL = re.compile(r"\b(?:SELECT|INSERT|UPDATE|DELETE|REPLACE|PRAGMA|WHERE|ORDER BY|LIMIT|IS NULL)\b|\w [<>!]?= \?")
_RAW_ACCESS = re.compile(r"store\.(?:execute|value|column|select|first|connection)|sqlite3\.connect")


def sql_in(path):
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    strings = [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    attributes = [ast.unparse(node) for node in nodes if isinstance(node, ast.Attribute)]
    return [*filter(_SQL.search, strings), *filter(_RAW_ACCESS.search, attributes)]


@pytest.mark.parametrize("folder", ["table", "web/tables", "cli/commands/table"])
def test_no_sql_stands_outside_the_model(folder):
    paths = [path for path in (SOURCE / folder).rglob("*.py") if SOURCE / "table" / "model" not in path.parents]
    assert paths and {path.name: found for path in paths if (found := sql_in(path))} == {}


def test_the_search_finds_statements_fragments_and_raw_access():
    found = sql_in(SOURCE / "table" / "model" / "mail_queries.py")
    assert {"INSERT INTO raw_mails VALUES (?, ?)", "digest = ?", "store.select"} <= set(found)
