import unicodedata

import pytest

from amem_desktop.domain.notes import Link, LinkOrigin, Note, Relation
from amem_desktop.domain.task import Task
from amem_desktop.formats.markdown_export import write_notes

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


def test_an_exported_folder_reads_back(read, tmp_path):
    notes = [
        Note(1, "Figs: ripe\nUser: a\nAssistant: b", "Zoë", "2025-04-05T12:12:00"),
        Note(2, "무화과를 따요", "가을", None),
    ]
    write_notes(
        tmp_path / "out",
        notes,
        [Link(1, 2, Relation.SAME_TOPIC, LinkOrigin.MODEL, "one tree")],
        Task(),
    )
    result = read(tmp_path / "out")
    assert [(t.text, t.speaker, t.time) for t in result.turns] == [
        (note.content, note.speaker, note.time) for note in notes
    ]
    assert result.conversations[0].links_to == (result.conversations[1].key,)
