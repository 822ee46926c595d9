import base64
import random
import textwrap
import unicodedata

import pytest

from amem_desktop.jobs.task import Task
from amem_desktop.notes.records import Relation
from amem_desktop.sources.records import DateOrder
from amem_desktop.vault.export_records import ExportFormat, Secrets

VAULT = {
    "People/Edda Marsh.md": "---\naliases: [Edda, 에다]\n---\nRestores clocks.",
    "Tower.md": "---\ntitle: Re: x\naliases: Belfry\n---\nTall.",
    unicodedata.normalize("NFD", "회의록.md"): "종 줄.",
    "a/Index.md": "First.",
    "b/Index.md": "Second.",
}


def links(result):
    return {each.title: each.links_to for each in result.conversations if each.links_to}


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("[[edda MARSH]]", "edda marsh"),
        ("[[People/Edda Marsh|her]] and [[Edda Marsh.md]]", "edda marsh"),
        ("| [[Tower\\|it]] |", "tower"),
        ("[[Tower#Budget]] [[Tower#^b1]]", "tower"),
        ("![[Tower]]", "tower"),
        ("[[에다]]", "edda marsh"),
        ("[[belfry]]", "tower"),
        ("[[회의록]]", "회의록"),
        ("[[Index]]", "b/index"),
        ("[[a/Index]]", "a/index"),
        ("[[../a/Index]]", "a/index"),
        ("- list\n    - [[Tower]] beside `code`", "tower"),
        ('---\nlead: "[[Tower]]"\n---\nText', "tower"),
    ],
)
def test_links_that_resolve(read, zipped, text, target):
    result = read(zipped(VAULT | {"b/From.md": text}))
    assert links(result) == {"From": (f"markdown:{target}",)}
    assert f"markdown:{target}" in {each.key for each in result.conversations}


@pytest.mark.parametrize(
    "text",
    ["`[[Tower]]`", "``a ` [[Tower]]``", "~~~\n[[Tower]]\n~~~", "> ```\n> [[Tower]]",
     "Code:\n\n    [[Tower]]", "[[Unwritten]] [[#Heading]] [[From]] ![[Tower.png]]"],
)  # fmt: skip
def test_text_that_links_to_no_other_note(read, zipped, text):
    result = read(zipped(VAULT | {"From.md": text}))
    assert (links(result), result.texts[-1]) == ({}, text)


def test_keys_do_not_depend_on_where_the_notes_lie(read, fill, zipped, tmp_path):
    def keys(content):
        return sorted(each.key for each in read(content).conversations)

    notes = VAULT | {"Index.md": "Top."}
    folder = fill(tmp_path / "vault", notes)
    nested = zipped({f"backup/copy/{name}": text for name, text in notes.items()})
    assert keys(folder) == keys(zipped(notes)) == keys(nested)
    assert len(set(keys(folder))) == len(notes)
    assert keys(folder / "Tower.md") == ["markdown:tower"]


def test_properties(read):
    note = (
        "\ufeff---\r\ntitle: 'Bell'\r\nbad: [\r\nauthor: Edda\r\ndate: 2025-03-04\r\n---\r\nRope."
    )
    result = read(note, "n.md")
    assert (result.conversations[0].title, result.said) == ("Bell", [("Edda", "Rope.")])
    assert result.times == ["2025-03-04"]


def test_yaml_aliases_are_not_expanded(read):
    levels = "".join(f"  - &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30))
    assert read(f"---\ntitle:\n  - &a0 Bell\n{levels}---\nRope.", "n.md").texts == ["Rope."]


@pytest.mark.parametrize(
    "text",
    [
        "---\nA line between rules.\n---\nMore.",
        "# Monday\nMood: calm\nSleep: long\n# Tuesday\nMood: glad\nSleep: short",
        "# Film\nDirector: Bong\nGenre: Thriller",
        "# Log\nWe met.\nIt rained.\nThen this:\nAnn: a\nBen: b\nAnn: c",
        "# People\n\n| name | comment |\n| --- | --- |\n| Ann | kind |",
        "name | comment\n--- | ---\nAnn | kind",
    ],
)
def test_notes_that_resemble_something_else_are_kept_whole(read, text):
    assert read(text, "n.md").said == [("Note", text)]


@pytest.mark.parametrize("top", ["", "# Call\n", "---\nKind: call\n---\n"])
def test_a_transcript_stays_a_transcript(read, top):
    result = read(f"{top}**Ann:** a\n**Ben:** b\n**Ann:** c", "call.md")
    assert result.said == [("Ann", "a"), ("Ben", "b"), ("Ann", "c")]


def test_an_exported_folder_reads_back(read, engine, tmp_path):
    notes = [engine.notes.create(text) for text in ("Figs: ripe\nUser: a\nAnn: b", "무화과를 따요")]
    engine.edits.link(notes[0].id, notes[1].id, Relation.SAME_TOPIC, "one tree")
    engine.exports.write(ExportFormat.MARKDOWN, str(tmp_path / "out"), None, Secrets.KEEP, Task())

    result = read(tmp_path / "out")

    assert [turn.text for turn in result.turns] == [note.content for note in notes]
    assert result.conversations[0].links_to == (result.conversations[1].key,)


@pytest.mark.parametrize(
    "name",
    [
        "2026-03-18",
        "2026_03_18",
        "2026.03.18",
        "20260318",
        "202603180915 Lease",
        "2026-03-18 Wednesday",
        "2026-03-18-Wed",
        "Meeting 2026-03-18",
        "18-03-2026",
        "03.18.2026",
        "18 March 2026",
        "Wednesday, March 18th, 2026",
        "2026-Mar-18",
        "2026년 3월 18일",
        "2026年3月18日",
        "2026/03/18",
        "2026/03-March/18",
    ],
)
def test_a_daily_note_is_dated_by_its_name(read, fill, tmp_path, name):
    assert read(fill(tmp_path, {f"{name}.md": "- Signed."})).times == ["2026-03-18"]


@pytest.mark.parametrize("name", ["2026-W12", "2026-03", "Order 20269999", "v1.2.3", "Top 10 2026"])
def test_other_numbers_in_a_name_are_no_date(read, name):
    assert read("- Signed.", f"{name}.md").times == [None]


def test_a_date_in_the_front_matter_outweighs_the_name(read):
    assert read("---\ndate: 2025-01-02\n---\nSigned.", "2026-03-18.md").times == ["2025-01-02"]


def test_day_and_month_in_a_name_go_by_the_other_notes_or_the_answer(read, fill, tmp_path):
    folder = fill(tmp_path, {"02-04-2026.md": "- Piano."})
    alone = read(folder)
    assert (alone.times, "--date-order" in alone.skipped[0].why) == ([None], True)
    assert read(folder, date_order=DateOrder.MONTH_FIRST).times == ["2026-02-04"]
    assert read(fill(folder, {"18-03-2026.md": "- Lease."})).times == ["2026-04-02", "2026-03-18"]


ENCODED = base64.b64encode(random.Random(1).randbytes(900)).decode()
WRAPPED = "\n".join(textwrap.wrap(ENCODED, 76))


@pytest.mark.parametrize(
    ("payload", "reports"),
    [
        (f"%%\n## Drawing\n```compressed-json\n{ENCODED[:256]}\n\n{ENCODED[256:]}\n```\n%%", 0),
        (f'%%\n# Drawing\n```json\n{{"seed": "{ENCODED[:50]}"}}\n```\n%%', 0),
        (f"![tank](data:image/png;base64,{ENCODED})", 0),
        (f'<img src="data:image/svg+xml;charset=utf-8;base64,{ENCODED}">', 0),
        (f"```\n{WRAPPED}\n```", 1),
        (ENCODED, 1),
    ],
)
def test_encoded_pictures_are_not_text(read, payload, reports):
    result = read(f"# Pump\n\n{payload}\nFeeds the tank.", "a.md")
    [text] = result.texts
    assert (text[:6], text[-15:], len(result.skipped)) == ("# Pump", "Feeds the tank.", reports)
    assert not any(ENCODED[start : start + 12] in text for start in range(0, 1188, 12))


@pytest.mark.parametrize(
    "text",
    [
        f"-----BEGIN CERTIFICATE-----\n{WRAPPED}\n-----END CERTIFICATE-----",
        f"ssh-rsa {ENCODED} me",
        "GATTACA" * 100,
    ],
)
def test_keys_and_sequences_stay(read, text):
    assert read(f"# Kept\n{text}", "a.md").texts == [f"# Kept\n{text}"]


def test_a_picture_pasted_into_a_chat_is_not_text(read):
    message = {"role": "user", "content": f"What is ![](data:image/png;base64,{ENCODED})?"}
    assert read([message]).texts == ["What is ![](data:…)?"]
