"""No text of the user's can steer the terminal."""

import json
import os
import subprocess
import sys
import unicodedata

import pytest

from tests.support.samples import write_log

ESCAPES = "\x1b[31m\x9b2J\x1b]0;title\x07\x08\u202e"


def steering(text):
    return {c for c in text if c == "\u202e" or unicodedata.category(c) == "Cc"} - set("\n\t")


def test_an_error_line_and_a_usage_message_hold_no_control_character(real_amem, tmp_path):
    table = tmp_path / "table.csv"
    table.write_text(f"alpha{ESCAPES},beta,gamma\n" + "one two,three four,five six\n" * 5, "utf-8")

    errors = [
        real_amem("import", "--no-embed", table, fails=True),
        real_amem("status", f"alpha{ESCAPES}", fails=True),
    ]

    assert ["alpha" in each and not steering(each) for each in errors] == [True, True]


def test_readable_output_is_cleaned_while_json_and_exports_keep_the_text(amem, tmp_path):
    text = f"The kiln {ESCAPES} is hot."
    amem(
        "import",
        "--no-embed",
        write_log(tmp_path / "log.jsonl", [(f"Ada{ESCAPES}", text)], ESCAPES),
    )

    shown = amem("search", "kiln") + amem("workspace", "sql", "SELECT * FROM turns")

    assert (shown.count("The kiln"), steering(shown)) == (2, set())
    assert amem("search", "kiln", "--json")[0]["hits"][0]["text"] == text
    assert json.loads(amem("export", "--format", "turns"))["text"] == text


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a pseudo-terminal.")
def test_a_progress_bar_draws_itself_but_passes_on_no_escape():
    script = (
        "import sys; from amem_desktop.cli import shell\n"
        "sys.stderr = shell.PrintableStream(sys.stderr.buffer, 'utf-8')\n"
        "with shell.progress_task() as task: task.report(sys.argv[1], 1, 2)"
    )
    screen, terminal = os.openpty()
    command = [sys.executable, "-c", script, f"Reading {ESCAPES}"]
    subprocess.run(command, stderr=terminal, env=os.environ | {"TERM": "xterm"}, check=True)

    drawn = os.read(screen, 100_000).decode(errors="replace")

    os.close(screen)
    os.close(terminal)
    assert "Reading \ufffd[31m\ufffd2J\ufffd]0;title" in drawn
    assert "\x1b[2K" in drawn
