"""What the author of a faulty `bot.toml` reads, in both languages."""

import pytest

from spielleiter.lumen.game import GAME
from spielleiter.match.sources.errors import BadBot
from spielleiter.match.sources.unpacking import unpack_bot
from tests.match.tiny_bots import zipped

TUNED = 'command = "./a {x}"\n[parameters.x]\n'


@pytest.mark.parametrize(
    ("content", "english", "german"),
    [
        ("\ncommand = ./MyBot", "(line 2, column 11): a line has", "(Zeile 2, Spalte 11): eine Zeile hat"),
        ("command = „./MyBot“", "straight quotes", "geraden Anführungszeichen"),
        ('command = "./MyBot', "at its end", "am Ende der Datei"),
        (r'command = "bin\MyBot"', "write / in paths", "in Pfaden bitte /"),
        ('command = "a"\ncommand = "b"\n', "only once", "nur einmal"),
        ('command = "a"'.encode("utf-16-le") + b"\0\0\0", "save it as UTF-8", "in UTF-8 speichern"),
        ('build = "make"', "the field command is missing", "das Feld command fehlt"),
        ('Befehl = "a"', "unknown field 'Befehl'; valid: command", "das Feld 'Befehl' gibt es nicht"),
        ("command = 3", "command must be a text", "command muss ein Text"),
        ('command = "a"\nneeds = "cc"', "needs must be a list", "needs muss eine Liste"),
        ('command = " "', "the command is empty", "command ist leer"),
        (r'command = "\u0000"', "null character", "Nullzeichen"),
        ('command = "a"\nparameters = {x = 3}', "parameter x: it must be a table", "Parameter x: er muss"),
        (TUNED + "default = 1\nlow = 0", "parameter x: the field high is missing", "das Feld high fehlt"),
        (TUNED + 'default = "1,5"', "default must be a number, not '1,5'", "default muss eine Zahl sein"),
        (TUNED + "default = 3\nlow = 0\nhigh = 1", "low <= default <= high", "endliche Zahlen"),
        (TUNED + "default = 1\nlow = 0.5\nhigh = 1\nwhole = true", "whole numbers", "ganze Zahlen"),
        (TUNED.replace("{x}", "") + "default = 1\nlow = 0\nhigh = 1", "must hold {x}", "muss {x} dort enthalten"),
    ],
)
def test_a_fault_is_worded_in_both_languages_without_the_server_s_path(tmp_path, content, english, german):
    with pytest.raises(BadBot) as refused:
        unpack_bot(GAME, zipped(tmp_path / "upload", {"bot.toml": content}), "bot.zip", tmp_path / "bot")
    text = refused.value.text
    assert english in text.en and german in text.de
    assert text.en.startswith("bot.toml") and text.de.startswith("bot.toml")
