"""Formats that have no reader. They are recognised so as not to be misread as another."""

import re
from typing import NoReturn

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.files.problems import BadFileError
from amem_desktop.sources.formats.log_format import LogFormat


def _refusal(name: str, sign: re.Pattern[str], why: str) -> LogFormat:
    def recognises(document: Document) -> bool:
        return bool(sign.search(document.head, 0, 2000))

    def refuse(*_: object) -> NoReturn:
        raise BadFileError(why)

    return LogFormat(name, recognises, refuse, is_generic=True)


TELEGRAM_PAGE = _refusal(
    "telegram_html",
    re.compile(r'\A<.*<title>Exported Data</title>.*class="page_wrap"', re.DOTALL),
    "it is Telegram's HTML export, so export the chat again as JSON",
)
