"""The window's language. It is the saved or the system's, and holds until the app is restarted.

Translations are Qt's: `resources/translations`, kept up by `packaging/translations.py`.
"""

import os
import re
from datetime import date
from functools import cache
from xml.etree import ElementTree

from PySide6.QtCore import QCoreApplication, QDate, QLibraryInfo, QLocale, QTranslator

from amem_desktop.system.resources import resource_path
from amem_desktop.text import strings
from amem_desktop.text.dates import MONTHS
from amem_desktop.ui.setup import preferences
from amem_desktop.ui.setup.preferences import Language

WINDOW, ENGINE, COUNTS = "window", "engine", "counts"  # the contexts of the translations
_PARTICLE = re.compile(r"([가-힣])([”’\"]?)(을\(를\)|이\(가\)|은\(는\)|과\(와\))")
_COUNT = re.compile(r"(\d[\d,]*) ([a-z -]+?)(?:(?<=ch)es|s)?")
_ORDINAL = re.compile(r"(\d[\d,]*)(?:st|nd|rd|th)")
_DAY = rf"(?:(\d\d?) )?(?:({'|'.join(MONTHS)}) ?)?(\d{{4}})?"
_DAYS = re.compile(rf"(?:{_DAY} to )?{_DAY}")
_BETWEEN_PARTS = re.compile(r"(\n| · |(?<=[.?]) )")
_LONGEST_MESSAGE = 1500


def translatable(text: str) -> str:
    """Marks a text that is also a name in the code. `local` translates it where it is shown."""
    return text


def tr(template: str, *values: object) -> str:
    translated = _translator().translate(WINDOW, template) or template
    return _filled(translated, values) if values else translated


def counted(number: int, noun: str) -> str:
    form = _translator().translate(COUNTS, noun, None, min(number, 2**31 - 1))
    return form.replace("%n", f"{number:,}") if form else strings.counted(number, noun)


def local(said: object) -> str:
    """Something that the engine said, or one of the app's own words. Never pass the user's text.

    The engine serves programs too, and its history is stored, so it speaks English. Its sentences
    are recognised here by their templates."""
    text, translator = str(said), _translator()
    if translator.isEmpty() or len(text) > _LONGEST_MESSAGE:
        return text
    word = translator.translate(WINDOW, text) or translator.translate(WINDOW, text.lower())
    return word or translator.translate(ENGINE, text) or _sentences(text)


def local_days(text: str) -> str:
    """ "3 to 9 May 2025" as the language writes it. Any other text stays as it is."""
    if _translator().isEmpty() or not ((found := _DAYS.fullmatch(text)) and found[5] and found[6]):
        return text
    ends = (found.groups()[start : start + 3] for start in (0, 3))
    return " – ".join(_day_of(*end) for end in ends if any(end))


def written(day: date, pattern: str) -> str:
    """`pattern` is one of Qt's."""
    locale = QLocale(_translator().language() or "en_US")
    return locale.toString(QDate(day.year, day.month, day.day), pattern)


def translate_qt(application: QCoreApplication) -> None:
    """Its own dialogs and menus."""
    own, folder = QTranslator(application), QLibraryInfo.LibraryPath.TranslationsPath
    if own.load(f"qtbase_{_language()}", QLibraryInfo.path(folder)):
        application.installTranslator(own)


@cache
def _language() -> Language:
    asked = os.environ.get("AMEM_LANGUAGE", "")
    chosen = Language(asked) if asked in tuple(Language) else preferences.load().language
    spoken = (tag[:2] for tag in QLocale.system().uiLanguages() if tag[:2] in tuple(Language))
    return Language(next(spoken, Language.ENGLISH)) if chosen is Language.SYSTEM else chosen


@cache
def _translator() -> QTranslator:
    """It needs no application, so a module's constants can be translated too."""
    translator = QTranslator()
    translator.load(str(resource_path(f"translations/{_language()}.qm")))
    return translator


@cache
def _engine_templates() -> list[tuple[re.Pattern[str], str]]:
    """The most specific first."""
    catalogue = ElementTree.parse(resource_path(f"translations/{_language()}.ts"))
    sources = (e.text or "" for e in catalogue.iterfind(f"context[name='{ENGINE}']/message/source"))
    varying = sorted((e for e in sources if "{}" in e), key=lambda e: -len(e.replace("{}", "")))
    return [(_pattern_of(each), each) for each in varying]


def _pattern_of(template: str) -> re.Pattern[str]:
    """Only a quotation or the last value can run over the end of a sentence."""
    pattern = re.sub(r"(?<=“)\\{\\}|\\{\\}$", "(.+?)", re.escape(template))
    return re.compile(pattern.replace(r"\{\}", r"((?:(?!\. [A-Z]).)+?)"))


def _sentences(text: str) -> str:
    whole = _phrase(text)
    if whole == text and len(parts := _BETWEEN_PARTS.split(text)) > 1:
        return "".join(map(_phrase, parts))
    return whole


def _phrase(text: str) -> str:
    translator = _translator()
    if " " in text and (known := translator.translate(ENGINE, text)):
        return known
    if text.islower() and (word := translator.translate(WINDOW, text)):
        return word
    if (count := _COUNT.fullmatch(text)) and translator.translate(COUNTS, count[2], None, 1):
        return counted(int(count[1].replace(",", "")), count[2])
    if place := _ORDINAL.fullmatch(text):
        return tr("{}th", place[1])
    for pattern, source in _engine_templates():
        if found := pattern.fullmatch(text):
            is_quoted = (before.endswith("“") for before in source.split("{}"))
            parts = zip(found.groups(), is_quoted, strict=False)
            values = tuple(part if quoted else _sentences(part) for part, quoted in parts)
            return _filled(translator.translate(ENGINE, source) or source, values)
    return local_days(text)


def _filled(template: str, values: tuple[object, ...]) -> str:
    """A Korean particle takes its form from the word before it."""

    def fitting(found: re.Match[str]) -> str:
        return found[1] + found[2] + found[3][2 * strings.ends_in_a_vowel(found[1])]

    text = template.format(*values)
    return _PARTICLE.sub(fitting, text) if "(" in template and not template.isascii() else text


def _day_of(day: str | None, month: str | None, year: str | None) -> str:
    number = MONTHS.index(month) + 1 if month else 0
    parts = (
        year and tr("year {}", year),
        number and tr("month {}", number),
        day and tr("day {}", day),
    )
    return " ".join(str(part) for part in parts if part)
