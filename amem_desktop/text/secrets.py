"""Finding keys, tokens and passwords in text, and masking them. Nothing here uses the network."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING, TypeAlias

from amem_desktop.system.folders import cache_folder
from amem_desktop.system.resources import resource_path

if TYPE_CHECKING:
    from kingfisher_sdk import Scanner

Span: TypeAlias = tuple[int, int]
MASK = "[secret]"

_LONG_WORD = re.compile(r"[A-Za-z0-9]{6,}")
_QUOTES = "\"'`"
_PLACEHOLDER = re.compile(
    r"\$?[<{\[(].*|[$%][a-z_:]+%?|[~.]?/[a-z_./-]*|\W*|(.)\1*|.*(?:\*\*\*|xxxx|\.\.\.).*"
    r"|your[ _-].*|(?:my|the|some|an?)[ _-][a-z _-]*"
    r"|true|false|null|none|nil|undefined|string|required|optional|password|secret|token",
    re.IGNORECASE | re.DOTALL,
)
# A call, an index, an attribute or a variable's name, as in `token = response.json()`.
_CODE = re.compile(
    r"[A-Za-z_][\w.]*[(\[<].*|[A-Za-z_]+(?:[._][A-Za-z_]+)+|[A-Za-z]*(?:Pass|Secret|Token|Key)[A-Za-z]*"
)
_TECHNICAL = re.compile(r"(?:base|sha-?|md|aes-?|utf-?|pbkdf|argon|oauth|[hr]s|v)[\d.]+\S*", re.I)
_ONLY_IF_ODD = ("told", "told-in-korean", "beside", "header", "prefixed", "argument")
_SHORTEST_TOKEN = 8
_loading = Lock()


class KnownSecrets:
    """Secrets that were found once, and are masked wherever they turn up again: a keyword or a
    summary repeats a password without the words that gave it away."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        self._by_word: dict[str, str] = {}
        self.learn(secrets)

    def learn(self, secrets: Iterable[str]) -> None:
        for secret in secrets:
            for word in _LONG_WORD.findall(secret):
                if _is_random(word, shortest=6 if word == secret else 8):
                    self._by_word[word.casefold()] = secret

    def mask(self, text: str) -> str:
        spans = _spans(text)
        here = KnownSecrets(text[start:stop] for start, stop in spans)
        pieces, done = [], 0
        for start, stop in _joined([*spans, *self._repeats(text), *here._repeats(text)]):
            pieces += [text[done:start], MASK]
            done = stop
        return "".join([*pieces, text[done:]])

    def _repeats(self, text: str) -> Iterator[Span]:
        for match in _LONG_WORD.finditer(text) if self._by_word else ():
            if secret := self._by_word.get(match[0].casefold()):
                yield match.span()
                start = match.start() - secret.find(match[0])
                if start >= 0 and text.startswith(secret, start):
                    yield start, start + len(secret)


def masked(text: str) -> str:
    return KnownSecrets().mask(text)


def secrets_in(text: str) -> set[str]:
    return {text[start:stop] for start, stop in _spans(text)}


def _spans(text: str) -> list[Span]:
    data = text.encode(errors="replace")
    found = []
    for finding in _scanner().scan(data):
        start, value = finding.location["start_offset"], finding.secret
        if finding.rule_id.startswith("amem."):
            before = data[max(start - 40, 0) : start].decode(errors="ignore")
            value = _value(finding.rule_id, value, before)
        if value and finding.visible and (start := data.find(value.encode(), start)) >= 0:
            found.append((start, start + len(value.encode())))
    spans, byte, character = [], 0, 0
    for start, stop in _joined(found):  # from offsets in bytes to offsets in characters
        begin = character + len(data[byte:start].decode())
        byte, character = stop, begin + len(data[start:stop].decode())
        spans.append((begin, character))
    return spans


def _joined(spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, stop in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(stop, joined[-1][1])
        else:
            joined.append((start, stop))
    return joined


def _value(rule: str, matched: str, before: str) -> str:
    """The secret without its quotes, or nothing if the match is a placeholder, code or prose."""
    matched = matched.removeprefix("\\")
    is_quoted = matched.startswith(tuple(_QUOTES))
    value = matched.rstrip(".,;)\\").strip(_QUOTES).rstrip("\\")
    if rule == "amem.assigned" and not is_quoted:
        value = re.split(r"\\n|[&;](?=[\w ]+=)", value)[0]  # the next line or parameter
    if rule in ("amem.private-key", "amem.jwt"):
        return value
    value = value.removesuffix("</")
    is_setting = bool(re.search(r"\S=$|[A-Z]_[A-Z]+: $|\S>$", before))
    may_be_code = not (is_quoted or re.search(r"[A-Z]=$|://\S*:$", before))
    if _PLACEHOLDER.fullmatch(value) or _TECHNICAL.fullmatch(value):
        return ""
    if (may_be_code and _CODE.fullmatch(value)) or not _suits(before, value):
        return ""
    is_odd = bool(re.search(r"[0-9]|[a-z][A-Z]|[A-Za-z][!@#$%^&*+=]+[A-Za-z]", value))
    is_prose = rule.removeprefix("amem.") in (*_ONLY_IF_ODD, "assigned") and not is_setting
    is_phrase = is_quoted and rule != "amem.argument"
    return value if is_odd or is_phrase or not is_prose else ""


def _suits(before: str, value: str) -> bool:
    """Whether the value can be what the last word of that kind before it calls it."""
    kinds = re.findall(r"\bpin\b|\bpwd=|_key|token|토큰|pass|secret|비밀", before.casefold())
    return {
        "pin": value.isdigit(),
        "pwd=": not value.startswith("/"),  # the shell's working folder
        "_key": _is_random(re.sub(r"[\W_]", "", value), shortest=12),
        **dict.fromkeys(("token", "토큰"), len(value) >= _SHORTEST_TOKEN),
    }.get(kinds[-1] if kinds else "", len(value) >= 4)


def _is_random(word: str, shortest: int) -> bool:
    has_both = not (word.isalpha() or word.isdigit())
    return len(word) >= (shortest if has_both else 20)


def _scanner() -> "Scanner":
    with _loading:
        return _load_scanner()


@cache
def _load_scanner() -> "Scanner":
    """Compiling the rules takes seconds, so they are kept in the cache folder."""
    from kingfisher_sdk import Rules, Scanner

    rules = Rules([resource_path("secret_rules.yml")], cache_dir=cache_folder() / "secret-rules")
    return Scanner(rules, base64=False)
