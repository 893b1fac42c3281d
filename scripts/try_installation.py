"""Uses the installed `spielleiter` in the current folder, for check_install.sh. Usage: try_installation.py EXAMPLES"""

import subprocess
import sys
import urllib.request
from pathlib import Path

examples = Path(sys.argv[1])


def run(*command: object, status: int = 0) -> str:
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", timeout=300)
    assert done.returncode == status, f"{command} ended with {done.returncode}:\n{done.stdout}{done.stderr}"
    return done.stdout + done.stderr


def front_page(*arguments: str) -> bytes:
    """What a server shows at the first address that it prints."""
    with subprocess.Popen(["spielleiter", *arguments], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(word for line in server.stdout for word in line.split() if word.startswith("http://"))
            return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address, timeout=60).read()
        finally:
            server.terminate()


assert "(out)" not in run("spielleiter", "play", examples / "first_bot.py", "miner", "--replay", "game.json.gz")
assert "compiling" not in run("spielleiter", "verify", "game.json.gz")
run("spielleiter", "view", "game.json.gz", "--html", "game.html")
assert "<script" in Path("game.html").read_text(encoding="utf-8")
assert b"<script" in front_page("gui", "miner", "miner", "--no-browser")
assert "MAX_TURNS" in run("spielleiter-halite", "--print-constants")

season = examples / "diplomacy_season"
run("spielleiter", "diplomacy", "report", next(season.glob("*.txt")), season / "orders", "--out", "report")
assert next(Path("report").glob("*.png")).read_bytes().startswith(b"\x89PNG")
run("spielleiter", "table", "demo")
assert b"<html" in front_page("table", "serve", "--port", "0")

cluster = run("spielleiter", "compare", "idle", "miner", "--cluster", "tcp://127.0.0.1:1", status=1)
assert "pip install 'spielleiter[cluster]'" in cluster
learning = run("python", "-c", "from spielleiter.lumen.learning import LumenVectorEnv", status=1)
assert "pip install 'spielleiter[rl]'" in learning
print("The installation works.")
