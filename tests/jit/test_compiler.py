import os
import shutil
import subprocess
import sys

from tests.support import ROOT


def test_an_edit_to_an_imported_function_is_compiled_and_an_unchanged_one_is_not(tmp_path):
    package = shutil.copytree(ROOT / "src/spielleiter", tmp_path / "spielleiter") / "lumen"
    header = "from spielleiter.jit.compiler import compiled\n"
    (package / "outer.py").write_text(
        f"{header}from spielleiter.lumen.inner import inner\n@compiled\ndef outer(): return inner()"
    )

    def run(answer, cache=tmp_path / "cache"):
        (package / "inner.py").write_text(f"{header}@compiled\ndef inner(): return {answer}")
        command = [sys.executable, "-B", "-c", "from spielleiter.lumen.outer import outer; print(outer())"]
        environment = os.environ | {"SPIELLEITER_CACHE": str(cache)}
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True)
        return int(done.stdout), "compiling" in done.stderr

    assert [run(1), run(1), run(2)] == [(1, True), (1, False), (2, True)]
    assert run(2, cache=package / "inner.py" / "no folder can be here") == (2, True)
