import re

from tests.support import ROOT


def test_the_manuals_examples_print_what_they_say(capsys):
    page = (ROOT / "docs/diplomacy-learning.md").read_text("utf-8")
    for code in re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
        names = {}
        exec(code, names)
        assert capsys.readouterr().out.splitlines()[0] == re.search(r"^print.*# (.*)", code, re.MULTILINE)[1]
        assert "batch" not in names or f"has {names['batch'].order_offsets[-1]:,} orders" in page
