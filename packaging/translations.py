"""Bring the translations up to date with the source, and compile them.

    .venv/bin/python packaging/translations.py

New strings are added as unfinished, to be translated in Qt Linguist or any editor. A translation
has a {} for each in its source, or {0}, {1} and so on to change their order.
"""

import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import interface_strings

FOLDER = interface_strings.PACKAGE.parent / "resources" / "translations"


def wanted() -> dict[str, list[str]]:
    """The strings of each context."""
    found = {
        "window": interface_strings.window_strings(),
        "engine": interface_strings.engine_strings(),
        "counts": interface_strings.counted_nouns(),
    }
    return {context: list(dict.fromkeys(strings)) for context, strings in found.items()}


def translated(catalogue: Path) -> dict[tuple[str, str], str]:
    """By context and source."""
    return {
        (context.findtext("name", ""), message.findtext("source", "")): text
        for context in ElementTree.parse(catalogue).iterfind("context")
        for message in context.iterfind("message")
        if (text := message.findtext("translation/numerusform") or message.findtext("translation"))
    }


def write(catalogue: Path, known: dict[tuple[str, str], str]) -> None:
    root = ElementTree.Element("TS", version="2.1", language=catalogue.stem)
    for name, sources in wanted().items():
        context = ElementTree.SubElement(root, "context")
        ElementTree.SubElement(context, "name").text = name
        for source in sorted(sources):
            message = ElementTree.SubElement(context, "message")
            ElementTree.SubElement(message, "source").text = source
            translation = ElementTree.SubElement(message, "translation")
            if not (text := known.get((name, source))):
                translation.set("type", "unfinished")
            elif name == "counts":
                message.set("numerus", "yes")
                ElementTree.SubElement(translation, "numerusform").text = text
            else:
                translation.text = text
            message.tail = "\n"
    ElementTree.ElementTree(root).write(catalogue, "utf-8", xml_declaration=True)


def main() -> None:
    for catalogue in FOLDER.glob("*.ts"):
        write(catalogue, translated(catalogue))
        compiler = Path(sys.executable).with_name("pyside6-lrelease")
        subprocess.run([compiler, catalogue], check=True)


if __name__ == "__main__":
    main()
