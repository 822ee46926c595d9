"""The Markdown folder stays current, and no text of either side is lost."""

import json
import random
import re

import pytest

from amem_desktop.errors import CancelledError, InvalidRequestError
from amem_desktop.exports.markdown import operations, text, updating
from amem_desktop.jobs.task import Task
from amem_desktop.notes.records import NoteEdit
from amem_desktop.sources.formats.notes.wikilinks import without_code
from amem_desktop.vault.export_records import ExportFormat, Secrets
from tests.support.samples import GARDEN, add_turns, note, process, wait_for

TOKEN = "ghp_" + "Zq7x" * 9


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def update(garden, out):
    def update(wish=Secrets.KEEP, engine=garden):
        return engine.exports.write(ExportFormat.MARKDOWN, str(out), None, wish, Task())

    return update


def pages(out):
    return {path: path.read_text("utf-8") for path in sorted(out.rglob("*.md"))}


def page_of(out, key):
    [path] = (path for path, found in pages(out).items() if f"amem_id: {key}\n" in found)
    return path


def rewrite(path, old, new):
    found = path.read_text("utf-8")
    assert old in found
    path.write_text(found.replace(old, new, 1), "utf-8")


def broken_links(out):
    by_name = {path.stem: found for path, found in pages(out).items()}
    prose = "\n".join(without_code(found.split("\n---\n", 1)[-1]) for found in by_name.values())
    links = re.findall(r"\[\[([^\]|#]+)(?:#(\^\w+))?", prose)
    assert links
    return [(n, block) for n, block in links if n not in by_name or f"{block}\n" not in by_name[n]]


def test_every_kind_has_a_page_and_a_citation_leads_to_its_turn(garden, update, out, choice):
    process(garden, choice)

    update()

    assert {path.parent.name for path in pages(out)} >= {"Notes", "Conversations", "People"}
    assert "[[Garden#^t4|4 March 2025]]" in (out / "People" / "Theo.md").read_text("utf-8")
    assert f"^t4\n\n{GARDEN[3][1]}" in (out / "Conversations" / "Garden.md").read_text("utf-8")
    assert broken_links(out) == []


def test_a_second_export_writes_only_what_changed(garden, update, out):
    update()
    before = {path: path.stat().st_mtime_ns for path in out.rglob("*") if path.is_file()}
    assert update().written == 0

    garden.edits.edit(1, NoteEdit(context="About pots."))

    assert update().written == 1
    changed = [p for p, at in before.items() if p.suffix == ".md" and p.stat().st_mtime_ns != at]
    assert changed == [page_of(out, 1)]


def test_what_was_said_stays_text_and_a_typed_link_finds_its_file(garden, update, out, tmp_path):
    said = "See [[Nowhere]] ![x](https://example.org/a.png) <img src=x> %% and\n```\n[[code]]"
    add_turns(garden, tmp_path, [("<b>Al</b>", said), ("Bo", "After the open code.")], "A/B: [[c]]")
    garden.edits.edit(1, NoteEdit(given_title="Pots: which?"))
    garden.notes.create("Compare [[Pots: which?]].", title="Mine")

    update()

    chat = (out / "Conversations" / "A B c.md").read_text("utf-8").split("\n---\n")[1]
    assert not re.search(r"!\[|(?<!\\)<|%%", chat)
    assert "[[code]]\n```\n" in chat
    assert "[[Pots which|Pots: which?]]" in (out / "Notes" / "Mine.md").read_text("utf-8")
    assert broken_links(out) == []


@pytest.mark.parametrize(
    "typed", ["a [[b]] ![c](d) <e> 5 %% 2 `[[f]]`", "[[[x]]] \\[y", "[[Pots]]"]
)
def test_text_comes_back_as_it_was_typed(typed):
    there = text.written(typed, {"pots": "Pots (2025)"})

    assert text.read_back(there, {"Pots (2025)": "Pots"}) == typed


def test_an_edit_comes_back_as_the_users_and_can_be_undone(garden, update, out):
    update()
    rewrite(path := page_of(out, 1), "\n\nThe balcony", "\n\nThe roof")
    rewrite(path, "type:", "tags:\n- pots\nrating: 5\ntype:")
    path.write_text(path.read_text("utf-8") + "Water them daily.\n", "utf-8")

    assert update().returned == 1

    edited = note(garden, 1)
    assert edited.content == GARDEN[0][1].replace("balcony", "roof") + "\n\nWater them daily."
    assert (edited.tags, set(edited.locked)) == (("pots",), {"content", "tags"})
    assert (update().returned, update().written) == (0, 0)
    garden.history.undo()
    update()
    assert note(garden, 1).content == GARDEN[0][1]
    assert "rating: 5" in page_of(out, 1).read_text("utf-8")


def test_a_page_that_obsidian_renames_and_moves_keeps_its_note(garden, update, out):
    update()
    old, before = page_of(out, 3), [note(garden, i).content for i in (1, 2, 3, 4)]
    (out / "Mine").mkdir()
    old.rename(out / "Mine" / "Mildew.md")
    for path, found in pages(out).items():
        path.write_text(found.replace(f"[[{old.stem}]]", "[[Mildew]]"), "utf-8")

    update()

    assert (page_of(out, 3), note(garden, 3).title) == (out / "Mine" / "Mildew.md", "Mildew")
    assert [note(garden, i).content for i in (1, 2, 3, 4)] == before
    assert (garden.vault.status().notes, broken_links(out)) == (4, [])


def test_files_of_the_users_own_are_never_touched(garden, update, out, tmp_path):
    (out / "Conversations").mkdir(parents=True)
    (mine := out / "Conversations" / "garden.md").write_text("My own.")
    (outside := tmp_path / "outside.md").write_text("Not in the folder.")
    update()
    listed = json.loads((out / ".amem-pages.json").read_text("utf-8"))
    listed["entries"]["99"] = listed["entries"]["1"] | {"key": "99", "path": "../outside.md"}
    (out / ".amem-pages.json").write_text(json.dumps(listed))

    update()

    assert (mine.read_text(), outside.read_text()) == ("My own.", "Not in the folder.")
    assert page_of(out, "conversation-1").name == "Garden (conversation).md"


def test_another_vault_does_not_take_the_folder_over(update, other):
    update()

    with pytest.raises(InvalidRequestError, match="another vault"):
        update(engine=other)


def test_editing_a_masked_page_keeps_the_secret_in_the_vault(garden, update, out):
    key = garden.notes.create(f"The token is {TOKEN}.", title="Token").id
    update(Secrets.MASK)
    rewrite(page_of(out, key), "\n\n%%", "\nIt ends in May.\n\n%%")

    update(Secrets.MASK)

    assert all(each in note(garden, key).content for each in (TOKEN, "It ends in May."))
    assert TOKEN not in str(pages(out))


@pytest.mark.parametrize("seed", range(3))
def test_edits_on_both_sides_lose_no_text(garden, update, out, monkeypatch, seed):
    chance, words, put = random.Random(seed), [], updating.Update._put

    def in_the_folder(word):
        path, found = chance.choice([*pages(out).items()])
        lines = found.split("\n")
        body = lines.index("---", 1) + 1
        place = chance.randrange(body, len(lines))
        match chance.randrange(4):
            case 0:
                lines[place] += f" {word}" * (not lines[place].startswith("%%")) or f"\n{word}"
            case 1 if path.parent.name == "Notes":
                lines.insert(body - 1, f"remark_{word}: {word}")
            case 2:
                lines.append(word)
            case _:
                lines.insert(place, word)
        path.write_text(chance.choice(["\n", "\r\n"]).join(lines), "utf-8", newline="")

    def in_the_vault(word):
        chosen = note(garden, chance.randint(1, 4))
        garden.edits.edit(chosen.id, NoteEdit(content=f"{chosen.content}\n{word}"))

    def cut_short(self, *arguments):
        put(self, *arguments)
        raise CancelledError

    update()
    for _ in range(8):
        for _ in range(chance.randint(1, 4)):
            words.append(f"w{len(words)}x")
            chance.choice([in_the_folder, in_the_folder, in_the_vault])(words[-1])
        garden.edits.edit(chance.randint(1, 4), NoteEdit(given_title=f"Title {chance.random()}"))
        if chance.random() < 0.3:
            with monkeypatch.context() as patch:
                patch.setattr(updating.Update, "_put", cut_short)
                with pytest.raises(CancelledError):
                    update()
        else:
            update()
    update()

    everything = "".join(pages(out).values())
    assert [word for word in words if word not in everything] == []
    assert (update().written, update().returned) == (0, 0)
    assert len(pages(out)) == len(set(re.findall("^amem_id: .*", everything, re.MULTILINE)))


def test_erasing_reaches_the_folder_and_keeps_what_was_added(garden, update, out, erase, tmp_path):
    add_turns(garden, tmp_path, [("Zoltan", "My quillwort biopsy is on Friday.")], "Quillwort")
    update()
    rewrite(page_of(out, 1), "\n\n%%", "\nMy own line.\n\n%%")

    erase(garden, conversation_ids=(2,))

    files = [path for path in out.rglob("*") if path.is_file()]
    left = "".join(f"{path.name} {path.read_text('utf-8')}" for path in files).lower()
    assert ("quillwort" in left, "zoltan" in left, "my own line" in left) == (False, False, True)


def test_a_folder_that_is_kept_current_follows_both_sides(garden, update, out, choice, monkeypatch):
    for name in ("_QUIET_SECONDS", "_TYPING_SECONDS", "_REST_A_SECOND"):
        monkeypatch.setattr(operations, name, 0)
    update()
    garden.markdown_folders.keep_current(str(out), True)
    leave = garden.subscribe(choice, lambda _: None)

    garden.notes.create("Buy more clay.", title="Clay")
    wait_for((path := out / "Notes" / "Clay.md").exists)
    rewrite(path, "Buy more clay.", "Buy less clay.")

    wait_for(lambda: note(garden, 5).content == "Buy less clay.")
    leave()
