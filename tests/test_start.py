import os
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT

# Stands in for the project, so that setting up needs no network. While the file `interrupt` exists, it acts as Ctrl-C.
BACKEND = """
import os, signal, zipfile
def build_editable(folder, *ignored, **more):
    if os.path.exists("interrupt"):
        os.killpg(0, signal.SIGINT)
    name = "spielleiter-1-py3-none-any.whl"
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        code = "import os, sys; words = os.environ['SPIELLEITER_PROGRAM'], *sys.argv[1:]; "
        wheel.writestr("spielleiter.py", code + "print(os.getcwd(), *words, sep='|')")
        wheel.writestr("spielleiter-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: spielleiter\\nVersion: 1\\n")
        wheel.writestr("spielleiter-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr("spielleiter-1.dist-info/RECORD", "")
    return name
"""


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path / "a checkout"
    (root / "src").mkdir(parents=True)
    (root / "scripts").mkdir()
    for name in ("start.sh", "scripts/set_up.py"):
        shutil.copy(ROOT / name, root / name)
    (root / "constraints.txt").touch()
    (root / "backend.py").write_text(BACKEND)
    (root / "pyproject.toml").write_text(
        '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
    )
    return root


def test_set_up_recovers_from_ctrl_c_happens_once_and_keeps_the_callers_folder(checkout, tmp_path):
    (tmp_path / "link").symlink_to(checkout / "start.sh")

    def start():
        environment = os.environ | {"PYTHON": sys.executable, "PIP_NO_INDEX": "1"}
        options = {"cwd": tmp_path, "env": environment, "capture_output": True, "text": True}
        return subprocess.run(["./link", "play", "my bot.py"], start_new_session=True, **options)

    (checkout / "interrupt").touch()
    assert start().returncode != 0
    (checkout / "interrupt").unlink()
    first, second = start(), start()
    assert first.stdout == second.stdout == f"{tmp_path.resolve()}|./link|play|my bot.py\n"
    assert "creating the environment" in first.stderr
    assert second.stderr == ""
