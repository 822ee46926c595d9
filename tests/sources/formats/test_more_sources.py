"""What the samples of the smaller formats do not show: folders, variants and look-alikes."""

import sys
from importlib.metadata import EntryPoint
from pathlib import Path
from types import ModuleType

import pytest

from amem_desktop.sources.formats import plugins

MANUAL = Path(__file__).parents[3] / "docs" / "formats.md"


@pytest.mark.parametrize(
    "text",
    [
        "Welcome  9:00\nCoffee is served.\nKeynote  9:30\nOn bees.\nLunch  12:00\nIn the hall.",
        "Blue Train  0:45\nSo What  9:22\nNaima  14:21",
        "1\n00:00:01,000 --> 00:00:03,000\nIt was a dark night.\n",
        "WEBVTT\n\n00:01.000 --> 00:02.000\nwelcome to my channel\n",
        "[LINE] Chat with Ann\n2025.05.06 Tuesday\n08:00 Ann Lee see you there",
        '{"requests": [{"url": "https://example.org", "method": "GET"}]}',
        '{"entries": [{"title": "A feed item"}]}',
        '{"type": "page.view", "data": {"content": "Two words"}}\n' * 2,
    ],
)
def test_a_file_that_only_resembles_one_is_refused(refusal, text):
    assert refusal(text).startswith("Cannot import")


def test_a_signal_folder_is_read_once_and_named_after_its_chat(read, fill, samples, tmp_path):
    files = {"Noor/data.json": "signal_data.jsonl", "Noor/chat.md": "signal_chat.md"}
    folder = fill(tmp_path / "out", {k: (samples / v).read_bytes() for k, v in files.items()})

    result = read(folder)

    assert ([c.title for c in result.conversations], len(result.turns)) == (["Noor"], 2)
    assert result.skipped == []


def test_whatsapp_with_year_first_dates_is_not_taken_for_signal(read):
    [chat] = read("[2025-05-06 08:00:00] Åsa: Hej\n[2025-05-06 08:01:00] Bo: Hej då").conversations

    assert chat.format == "whatsapp"


def test_the_files_of_a_messenger_thread_are_one_chat_in_order(read, zipped):
    def part(*seconds):
        said = [
            {"sender_name": "Al", "timestamp_ms": 10**12 + 500 * n, "content": f"m{n}"}
            for n in seconds
        ]
        return {"messages": said, "title": "Al", "thread_path": "inbox/al_1"}

    files = {"messages/inbox/al_1/message_1.json": part(3, 2)}
    files["messages/inbox/al_1/message_2.json"] = part(1, 0)

    [chat] = read(zipped(files), "facebook.zip").conversations

    assert [turn.text for turn in chat.turns] == ["m0", "m1", "m2", "m3"]


def test_a_japanese_line_chat(read):
    text = "[LINE] 花子とのトーク履歴\n保存日時：2025/11/22 10:00\n\n"
    text += "2025/11/21(金)\n21:41\t花子\t了解\n"

    [chat] = read(text + "21:42\t花子\t[スタンプ]").conversations

    assert (chat.title, [(t.time, t.text) for t in chat.turns]) == (
        "花子",
        [("2025-11-21T21:41:00", "了解")],
    )


def test_each_mail_has_its_own_encoding_and_a_forward_keeps_what_it_holds(read):
    def mail(number, headers, body):
        start = f"From a@b Tue May  6 08:00:0{number} 2025\nFrom: a@b\nMessage-ID: <{number}@b>\n"
        return f"{start}{headers}\n\n".encode() + body + b"\n\n"

    box = mail(1, "Content-Type: text/plain; charset=euc-kr", "똠방각하".encode("cp949"))
    box += mail(2, "Content-Type: text/plain; charset=latin-1", b"caf\xe9")
    box += mail(3, "Subject: Fwd: Rent\nReferences: <9@b>", b"See this.\n> The rent is due.")
    box += mail(4, "X-Gmail-Labels: Spam,Unread", b"You have won")

    result = read(box)

    assert result.texts == ["똠방각하", "café", "See this.\n> The rent is due."]
    assert [each.why for each in result.skipped] == ["it is spam, a draft or in the bin"]


def test_a_single_mail_is_no_transcript_of_its_headers(read):
    text = "From: Ann <a@b>\nTo: c@d\nMIME-Version: 1.0\nSubject: Keys\n\nThey are in the shed."

    assert read(text).said == [("Ann", "They are in the shed.")]


def test_microsoft_copilots_table_is_put_in_order(read):
    rows = ["Conversation,Time,Author,Message"]
    for minute, asked, answered in ((5, "And salt?", "A pinch."), (0, "Any sugar?", "None.")):
        time = f"2026-03-18T09:0{minute}:00"
        rows += [f"Soup,{time},AI,{answered}", f"Soup,{time},Human,{asked}"]

    assert read("\n".join(rows)).texts == ["Any sugar?", "None.", "And salt?", "A pinch."]


def test_the_manuals_reader_works_from_another_package(read, refusal, monkeypatch):
    example = MANUAL.read_text("utf-8").split("```python\n")[1].split("```")[0]
    exec(example, vars(module := ModuleType("pager")))
    monkeypatch.setitem(sys.modules, "pager", module)
    entries = [EntryPoint(name, name, plugins.GROUP) for name in ("missing_package", "pager")]
    monkeypatch.setattr(plugins, "entry_points", lambda group: entries)
    monkeypatch.setattr(plugins, "installed", plugins.installed.__wrapped__)

    [chat] = read("PAGER LOG\n2025-05-06T08:00|Ann|Call me | soon\n").conversations

    assert (chat.format, chat.turns[0].text) == ("pager", "Call me | soon")
    assert "the reader “pager” failed on it (ValueError" in refusal("PAGER LOG\nno bars")
