"""Compare two texts of one message, which may have been edited or parsed differently."""

from collections.abc import Iterable

from amem_desktop.sources.formats.common.insertions import is_heading
from amem_desktop.sources.formats.common.payloads import without_data_uris, without_payloads


def unseen_part(text: str, stored_texts: Iterable[str]) -> str:
    """Nothing if it only lost lines, its new lines if it only gained some, and else all of it."""
    rest = text.split("\n")
    for stored in stored_texts:
        stored_lines = without_data_uris(stored).split("\n")
        if _without(stored_lines, rest) is not None:
            return ""
        rest = _without(rest, stored_lines) or rest
    return "\n".join(rest).strip("\n") if len(rest) <= text.count("\n") else text


def is_same_but_for_payloads(text: str, stored: str) -> bool:
    return text.strip() in (without_data_uris(stored).strip(), without_payloads(stored).strip())


def _without(lines: list[str], taken: list[str]) -> list[str] | None:
    """`lines` without `taken`, or None unless it contains all of `taken` in order."""
    wanted = filter(None, map(_words, taken))
    awaited, rest = next(wanted, None), []
    for line in lines:
        if _words(line) == awaited:
            awaited = next(wanted, None)
        else:
            rest.append(line)
    return rest if awaited is None else None


def _words(line: str) -> str:
    """The line without the headings and quotation marks that the importer adds."""
    return "" if is_heading(line) else line.removeprefix("> ").strip()
