"""Small Lumen bots that need no starter kit. Each builds one ship, which mines next to the yard and comes back."""

import zipfile

_PYTHON = """\
import sys
{start}
input()
fleets, me = map(int, input().split())
for _ in range(fleets):
    input()
for _ in range(int(input().split()[1])):
    input()
print("tiny python", flush=True)
for line in sys.stdin:
    turn, reply = int(line), ""
    for _ in range(fleets):
        fleet, ships, relays, _ = map(int, input().split())
        for number in range(ships + relays):
            ship = input().split()[0]
            if fleet == me and number < ships:
                reply = f"m {{ship}} {{'oonooooos'[turn % 9]}}"
    for _ in range(int(input())):
        input()
    print("g" if turn == 1 else reply, flush=True)
"""

_CPP = """\
#include <stdio.h>
int next() { int number; return scanf("%d", &number) == 1 ? number : -1; }
void skip(int count) { while (count-- > 0) next(); }
int main() {
    while (getchar() > '\\n') {}
    int fleets = next(), me = next();
    skip(3 * fleets);
    int width = next();
    skip(width * next());
    puts("tiny c++");
    for (int turn; fflush(stdout), (turn = next()) > 0;) {
        int mine = -1;
        for (int each = 0; each < fleets; each++) {
            int fleet = next(), ships = next(), relays = next();
            skip(1);
            while (ships--) { int ship = next(); skip(3); if (fleet == me) mine = ship; }
            skip(3 * relays);
        }
        skip(3 * next());
        if (mine >= 0) printf("m %d %c\\n", mine, "oonooooos"[turn % 9]); else puts(turn == 1 ? "g" : "");
    }
}
"""

_JAVA = """\
public class MyBot {
    static java.util.Scanner input = new java.util.Scanner(System.in);
    static void skip(int count) { while (count-- > 0) input.next(); }
    public static void main(String[] arguments) {
        input.nextLine();
        int fleets = input.nextInt(), me = input.nextInt();
        skip(3 * fleets);
        skip(input.nextInt() * input.nextInt());
        System.out.println("tiny java");
        while (input.hasNext()) {
            int turn = input.nextInt();
            String reply = turn == 1 ? "g" : "";
            for (int each = 0; each < fleets; each++) {
                int fleet = input.nextInt(), ships = input.nextInt(), relays = input.nextInt();
                skip(1);
                while (ships-- > 0) {
                    String ship = input.next();
                    skip(3);
                    if (fleet == me) reply = "m " + ship + " " + "oonooooos".charAt(turn % 9);
                }
                skip(3 * relays);
            }
            skip(3 * input.nextInt());
            System.out.println(reply);
        }
    }
}
"""

_JAVASCRIPT = """\
const lines = require("readline").createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const read = async () => ((await lines.next()).value ?? process.exit()).trim().split(" ").map(Number);
const skip = async (count) => { while (count-- > 0) await read(); };
(async () => {
  await read();
  const [fleets, me] = await read();
  await skip(fleets);
  await skip((await read())[1]);
  console.log("tiny javascript");
  for (;;) {
    const [turn] = await read();
    let reply = turn === 1 ? "g" : "";
    for (let each = 0; each < fleets; each++) {
      const [fleet, ships, relays] = await read();
      for (let number = 0; number < ships; number++) {
        const [ship] = await read();
        if (fleet === me) reply = `m ${ship} ${"oonooooos"[turn % 9]}`;
      }
      await skip(relays);
    }
    await skip((await read())[0]);
    console.log(reply);
  }
})();
"""

# All four play the same game.
SOURCES = {"py": _PYTHON.format(start=""), "cpp": _CPP, "java": _JAVA, "js": _JAVASCRIPT}
# Its children spin for as long as it lives, each in a session of its own and on all cores if they may.
HOG = _PYTHON.format(
    start="""\
import os
gate, opener = os.pipe()
for _ in range(20):
    if os.fork() == 0:
        os.setsid()
        os.sched_setaffinity(0, range(1024))
        os.close(opener)
        os.read(gate, 1)
        while True:
            pass
os.close(opener)"""
)


def zipped(path, files):
    """`files` maps a name, or a `ZipInfo`, to a text or bytes."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path
