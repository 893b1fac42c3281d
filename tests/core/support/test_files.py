import os

import pytest

from spielleiter.core.errors import Refused
from spielleiter.core.support.files import decode_text, read_text, write_atomically


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_reads_alike_however_it_was_saved(encoding, newline):
    assert decode_text(f"A\u00a0Mün – Böh{newline}snw".encode(encoding)) == "A Mün – Böh\nsnw"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_its_mark_is_refused_and_not_guessed(tmp_path, encoding):
    (tmp_path / "orders").write_text("A Mün - Böh", encoding)
    with pytest.raises(Refused, match="UTF-16 without a byte order mark; save it as UTF-8"):
        read_text(tmp_path / "orders")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_an_empty_file_is_empty_text(encoding):
    assert decode_text("".encode(encoding)) == ""


def test_a_stray_byte_leaves_the_rest_of_utf_8_as_it_is():
    assert decode_text("München – ".encode() + b"Gr\xfc\xdfe \x81", "UTF8") == "München – Grüße \ufffd"


def test_a_file_past_its_limit_is_refused(tmp_path):
    (tmp_path / "large").write_bytes(b"x" * (2**20 + 1))
    with pytest.raises(Refused, match="limit of 1 MiB"):
        read_text(tmp_path / "large")


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    path = tmp_path / "new folder" / "file"
    write_atomically(path, b"old")

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(Refused, match="No space"):
        write_atomically(path, b"new")
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"old"]
