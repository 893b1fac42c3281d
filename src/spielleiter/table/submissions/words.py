"""Finding what a player says to the game master besides orders."""

import re

from spielleiter.core.postal import Reading
from spielleiter.core.prose.remarks import signature_lines, signature_start
from spielleiter.core.support.umlauts import fold
from spielleiter.table.model.records import MailContent

_SENTENCE = re.compile(r"[^.!?\n]+[.!?]*")
_CLOSING = re.compile(r"\b(?:gruss\w*|gruesse?n?|lg|vg|mfg|regards|cheers|sincerely)\b")
_DEVICE = re.compile(r"\b(?:(?:von meinem|mit)\b.{0,60}\bgesendet|sent (?:from|with|via)|gesendet (?:von|mit))\b")
_DEVICE_LINE = re.compile(r"^(?:von meinem \w+ gesendet|sent from my \w+)\W*$")
_GREETING = re.compile(r"(?:hallo|hi|hey|moin|servus|guten|lieber?|hello|dear)\b")
_POSTSCRIPT = re.compile(r"\s*p\.?p?\.?s\b", re.IGNORECASE)
# Greetings, thanks, and the words with which people hand in their orders.
_COURTESIES = frozenset(
    fold(
        "hallo hi hey moin servus guten tag morgen abend liebe lieber sehr geehrte geehrter spielleiter "
        "spielleiterin spielleitung sl gm "
        "danke vielen dank dir euch schön schönes wochenende viel spaß glück ciao tschüss bis dann "
        "bald hier anbei unten nun jetzt also sind ist kommen folgen mein meine neuen neue korrigierten "
        "die der das den züge zug zugabgabe befehle für zum zur im diese runde saison frühjahr frühling herbst winter "
        "und noch einmal hello dear good morning evening game master thanks thank you have fun luck here below are is "
        "come my the new orders moves for this round turn season spring autumn fall and again"
    ).split()
)
_SIGNING_OFF = frozenset(fold("viele liebe beste schöne herzliche freundlichen mit dein deine best kind yours").split())
# A first name that follows a greeting, or signs the mail.
_NAME = re.compile(r"(?:^|(?<=\s))[A-ZÄÖÜ][a-zäöüßé]{1,15}(?=[\s,!]*$)")
_LEAST_WORDS = 2


def first_unread_words(reading: Reading, player: str) -> str | None:
    """The first words beside orders that are more than courtesy. Those of a faulty order are told as its fault."""
    known = _COURTESIES | _SIGNING_OFF | set(re.findall(r"\w+", fold(player)))
    texts = [line.text for line in reading.lines]
    signature, follows_closing = signature_lines(texts), False
    for index, line in enumerate(reading.lines if reading.has_orders else ()):
        said = " ".join(line.left_over)
        if not said or line.faults or index in signature or line.text.lstrip().startswith(">"):
            continue
        closes = bool(_CLOSING.search(fold(said)))
        may_name = not line.understood and (closes or follows_closing or _GREETING.match(fold(said)))
        rest = _DEVICE_LINE.sub("", _CLOSING.sub("", fold(_NAME.sub("", said) if may_name else said)))
        if set(re.findall(r"[^\W_]+", rest)) - known:
            return said
        follows_closing = closes
    return None


def words_to_master(content: MailContent, player: str) -> str:
    """All of a text that holds neither orders nor press; of any other, the sentences that are more than courtesy."""
    if not content.reading.has_orders and not content.press:
        return content.orders.strip()
    names, said, is_signed = set(fold(player).split()), [], False
    lines = content.reading.lines
    signature = signature_start(content.orders.split("\n"))
    for line in lines:
        if line.faults or line.understood or line.number > signature:
            continue
        is_signed = is_signed and not _POSTSCRIPT.match(line.text)
        for sentence in _SENTENCE.findall(line.text):
            folded = fold(sentence)
            own = [word for word in re.findall(r"[^\W\d_]{2,}", folded) if word not in _COURTESIES | names]
            if _CLOSING.search(folded) and len(own) < 5:
                is_signed = True
            elif "?" in sentence or (len(own) >= _LEAST_WORDS and not is_signed and not _DEVICE.search(folded)):
                said.append(line.text.strip())
    return "\n".join(dict.fromkeys(said))
