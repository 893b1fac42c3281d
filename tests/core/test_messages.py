"""Checks the catalogues of all packages."""

import pkgutil
import string
from importlib import import_module

import spielleiter
from spielleiter.core.text import Text


def texts_in(value):
    if isinstance(value, dict | list | tuple):
        return [text for inner in (value.values() if isinstance(value, dict) else value) for text in texts_in(inner)]
    return [value] if isinstance(value, Text) else []


def test_both_languages_of_every_message_have_the_same_placeholders():
    def placeholders(wording):
        return {name for _, name, _, _ in string.Formatter().parse(wording) if name}

    modules = [found.name for found in pkgutil.walk_packages(spielleiter.__path__, "spielleiter.")]
    texts = [text for name in modules if "messages" in name for text in texts_in(vars(import_module(name)))]
    assert len(texts) > 100
    assert [text for text in texts if placeholders(text.en) != placeholders(text.de)] == []
