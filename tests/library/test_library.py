"""Renaming and pinning, results as they are read, Home, and what agents can list and read."""

import pytest

from amem_desktop.errors import InvalidRequestError
from amem_desktop.library.records import Extent
from amem_desktop.search.exact.syntax import Operator
from amem_desktop.text.finding.highlighting import snippet
from amem_desktop.text.finding.sought import Sought
from tests.support.samples import GARDEN, KILN, add_chat, import_files, process, write_log


def lit_words(lit):
    return [lit.text[start:stop] for start, stop in lit.spans]


def find(engine, query, among=None, **extent):
    return engine.finder.find(query, Extent(**extent), among)


def test_a_title_and_a_pin_outlast_an_import_and_are_undone_one_by_one(garden, tmp_path):
    def shown():
        [only] = garden.conversations.listed()
        return only.title, only.pinned, only.turns

    garden.conversations.rename(1, "  Balcony  <b>")
    garden.conversations.pin([1], True)
    import_files(garden, write_log(tmp_path / "log.jsonl", [*GARDEN, ("Theo", "One more.")]))
    assert shown() == ("Balcony <b>", True, 6)
    assert garden.notes.briefs([1])[0].conversation == "Balcony <b>"

    renaming = garden.history.activity(3, None)[-1].change.seq
    garden.history.revert(renaming, None)
    assert shown() == ("Garden", True, 6)
    for _ in range(3):
        garden.history.undo()
    assert (shown(), garden.vault.check()) == (("Balcony <b>", False, 5), [])
    with pytest.raises(InvalidRequestError, match="no conversation 7"):
        garden.conversations.rename(7, "None")


def test_a_given_title_is_erased_with_its_conversation_or_its_words(garden, tmp_path, erase):
    add_chat(garden, tmp_path, KILN)
    garden.conversations.rename(1, "About Quillfeather")
    garden.conversations.rename(2, "Zanzibar kiln")

    engine = erase(garden, conversation_ids=(2,), phrases=("Quillfeather",))

    with engine._vault.read() as session:
        assert session.column("SELECT given_title FROM conversation_versions") == ["About (erased)"]


def test_results_are_grouped_with_lit_snippets_and_the_related_apart(garden, tmp_path):
    add_chat(garden, tmp_path, [("Ann", f"Tomatoes, crate {n}.") for n in range(30)], "Market")
    garden.notes.create("Buy **tomato** feed")

    results = find(garden, "tomato mildew")
    [group] = results.groups
    assert (results.count, group.title.text, results.note_ids) == (1, "Garden", (3,))
    assert lit_words(group.matches[0].snippet) == ["tomato", "mildew"]
    assert 1 in results.related_note_ids

    groups = {each.title.text: each for each in find(garden, "tomato").groups}
    assert {title: (g.count, len(g.matches)) for title, g in groups.items()} == {
        "Garden": (2, 2),
        "Market": (30, 8),
        "Written here": (1, 1),
    }
    assert groups["Written here"].matches[0].snippet.text == "Buy tomato feed"
    assert sum(len(g.matches) for g in find(garden, "tomato", matches=((2, 30),)).groups) == 33
    assert (
        find(garden, "tomato", groups=1).group_count,
        find(garden, "tomato", (1, 2)).note_ids,
    ) == (3, (1,))


def test_a_period_lists_the_notes_that_it_had(garden, tmp_path):
    add_chat(garden, tmp_path, KILN, day=2)

    for query in ("on:2025-03-02", "2 March 2025"):
        results = find(garden, query)
        leads = {match.lead for group in results.groups for match in group.matches}
        assert (results.is_listing, leads) == (True, {b.title for b in garden.notes.briefs([2, 5])})


def test_operators_are_completed_from_the_vault(garden):
    garden.edits.tag([1], "Balcony")
    typed = (Operator.FROM, "m"), (Operator.IN, ""), (Operator.TAG, "bal")

    assert [garden.finder.values_for(*each) for each in typed] == [
        ["Mina"],
        ["Garden", "log.jsonl"],
        ["Balcony"],
    ]


def test_a_snippet_is_cut_around_the_words_of_a_long_text():
    text = (
        "Filler words. " * 30_000
        + "\nThe `kiln` was **firing** 🔥 at 여행을 noon. "
        + "More. " * 500
    )

    found = snippet(text, Sought(("fired", "여행"), ("the kiln",)))

    assert (lit_words(found), len(found.text) < 250) == (["The kiln", "firing", "여행"], True)


def test_home_has_what_changed_and_what_bears_on_the_last_week(engine, tmp_path, choice):
    add_chat(engine, tmp_path, KILN)
    add_chat(
        engine, tmp_path, [("Mina", "I raised the pottery kiln budget to $1,200.")], "Later", day=28
    )
    process(engine, choice)

    digest = engine.conversations.digest()

    [change], [reminder] = digest.changes, digest.reminders
    assert ("$900" in change.old.text, "$1,200" in change.new.text, change.conversation) == (
        True,
        True,
        "Later",
    )
    assert (reminder.older.conversation, reminder.recent.conversation) == ("Chat", "Later")
    assert [each.title for each in engine.conversations.related(1)] == ["Later"]


def test_an_agent_lists_reads_and_searches_only_what_is_shared(garden, tmp_path, tool):
    long = "Glaze " * 2000
    add_chat(
        garden, tmp_path, [("Ann", "My tomato secret."), ("Bo", long), ("Ann", "Done.")], "Private"
    )
    garden.sharing.share_conversations([1], True)

    assert [(c["title"], c["turns"]) for c in tool("list_conversations")["conversations"]] == [
        ("Garden", 5)
    ]
    assert tool.results([("read_conversation", {"number": 2})])[0].is_error
    first, *rest = tool("search_memories", query="mildew from:Mina")["memories"]
    assert (first["conversation"], first["turn_id"], first["exact"], rest[0]["exact"]) == (
        "Garden",
        "t3",
        True,
        False,
    )
    for hidden, absent in (
        ("from:Ann", "from:Zed"),
        ("in:Private", "in:Zed"),
        ("in:log.jsonl", "in:Zed"),
        ("in:Gard", "in:Zed"),
    ):
        notes = [tool("search_memories", query=q)["note"].split("“")[0] for q in (hidden, absent)]
        assert notes[0] == notes[1]

    garden.sharing.share_conversations([2], True)
    texts, page = [], {"next": {}}
    while "next" in page:
        page = tool("read_conversation", number=2, **page["next"])
        texts += [turn["text"] for turn in page["turns"]]
    assert "".join(texts) == f"My tomato secret.{long}Done."
