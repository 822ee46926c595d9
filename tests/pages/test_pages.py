import json

import pytest

from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.maps.records import Level, View
from amem_desktop.notes.records import NoteEdit
from amem_desktop.pages.records import PageKind, name_key
from amem_desktop.search.records import SearchOptions
from amem_desktop.vault.settings import ModelChoice
from tests.support.pets import add_pets
from tests.support.samples import add_chat, export, import_files, process, wait_for

JUNIPER, JUNI = name_key("Juniper"), name_key("Juni")


@pytest.fixture
def pets(engine, tmp_path):
    return add_pets(engine, tmp_path)


def names(engine):
    return [each.name for each in engine.pages.listed() if each.kind.level is None]


def lines(engine, key, most=50):
    return [line for theme in engine.pages.page(key, most).themes for line in theme.lines]


def texts(engine, key):
    return " ".join(line.text for line in lines(engine, key))


def lay_out(engine):
    leave = engine.subscribe(ModelChoice("", ""), lambda _: None)
    engine.maps.refit(View.GRAPH)
    wait_for(lambda: not engine.maps.status(View.GRAPH).stage)
    leave()
    return [each for each in engine.pages.listed() if each.kind.level is not None]


def test_speakers_and_names_that_recur_have_pages(pets):
    pets.notes.create("Running was hard in Seoul.")

    kinds = {each.name: (each.kind, each.notes) for each in pets.pages.listed()}

    assert kinds == {
        "Theo": (PageKind.PERSON, 4),
        "Mina": (PageKind.PERSON, 3),
        **dict.fromkeys(("Juniper", "Juni", "Busan"), (PageKind.NAME, 2)),
    }


def test_a_markdown_file_without_an_author_is_no_person(engine, tmp_path):
    for title in ("Kiln", "Glaze"):
        (tmp_path / f"{title}.md").write_text(f"I ordered the {title.lower()} from Hanul Ceramics.")
    import_files(engine, *tmp_path.glob("*.md"))
    engine.drafts.finish(Task())

    assert names(engine) == ["Hanul Ceramics"]


def test_an_empty_vault_has_no_pages(engine):
    assert engine.pages.listed() == engine.pages.hubs() == []
    with pytest.raises(InvalidRequestError, match="no longer exists"):
        engine.pages.page("topic:0", 10)


def test_korean_speakers_and_places_have_pages(engine, tmp_path):
    add_chat(engine, tmp_path, [("민준", "나는 어제 부산에서 회를 먹었어.")], "하나")
    add_chat(engine, tmp_path, [("서연", "민준이가 부산을 정말 좋아해.")], "둘", 2)

    assert names(engine) == ["민준", "서연", "부산"]
    assert len(lines(engine, name_key("민준"))) == 2


def test_before_refining_a_page_quotes_key_sentences_with_their_turns(pets):
    found = lines(pets, JUNIPER)

    assert [(each.conversation, each.source_id, each.time[:10]) for each in found] == [
        ("Raised", "t1", "2025-03-02"),
        ("Adopted", "t1", "2025-03-01"),
        ("Adopted", "t3", "2025-03-01"),
    ]
    assert all("Juniper" in each.text and each.fact is None for each in found)
    assert "Juniper" not in texts(pets, name_key("Theo"))


def test_facts_take_over_and_a_replaced_one_moves_to_what_changed(pets, choice):
    process(pets, choice)

    [change] = pets.pages.page(JUNIPER, 50).changes

    assert all(each.fact.is_current for each in lines(pets, JUNIPER))
    assert "$120" in texts(pets, JUNIPER)
    assert "$90" not in texts(pets, JUNIPER)
    assert ("$90" in change.old.text, "$120" in change.new.text) == (True, True)


def test_a_page_follows_retiring_editing_archiving_and_undo(pets, choice):
    pets.edits.edit(4, NoteEdit(content="The salon was shut."))
    assert "Busan" not in names(pets)
    process(pets, choice)
    [fact] = [each.fact for each in lines(pets, JUNIPER) if "shelter" in each.text]

    pets.edits.set_fact_holds(fact.id, False)
    assert "shelter" not in texts(pets, JUNIPER)
    assert pets.pages.page(JUNIPER, 50).changes[0].new is None
    pets.edits.archive([2])
    assert "Juniper" not in names(pets)
    pets.history.undo()
    assert "$120" in texts(pets, JUNIPER)


def test_facts_come_before_the_key_sentences_of_newer_drafts(pets, choice):
    process(pets, choice, limit=1)

    found = [(each.conversation, each.fact is not None) for each in lines(pets, JUNIPER)]

    assert (found[0], found[-1]) == (("Adopted", True), ("Raised", False))


def test_only_the_latest_are_read(pets):
    page = pets.pages.page(JUNIPER, 1)

    assert [each.conversation for each in lines(pets, JUNIPER, 1)] == ["Raised"]
    assert (page.has_more, page.note_ids) == (True, (2, 1))


def test_merging_joins_lines_and_own_text_and_is_undone_as_one(pets):
    pets.pages.write(JUNIPER, "A greyhound.")
    pets.pages.write(JUNI, "Afraid of rain.")

    pets.pages.merge(JUNIPER, " juni ")

    page = pets.pages.page(JUNI, 50)
    assert (page.subject.name, page.subject.aliases) == ("Juniper", ("Juni",))
    assert (page.own_text, page.note_ids) == ("A greyhound.\n\nAfraid of rain.", (4, 3, 2, 1))
    assert "raincoat" in texts(pets, JUNIPER)
    assert pets.history.undo() == "Merged “Juni” into the page “Juniper”"
    assert [pets.pages.page(key, 0).own_text for key in (JUNIPER, JUNI)] == [
        "A greyhound.",
        "Afraid of rain.",
    ]
    pets.history.redo()
    assert "Juni" not in names(pets)


def test_aliases_go_along_with_their_page_and_can_be_separated(pets):
    pets.pages.merge(JUNI, "Junebug")
    pets.pages.merge(JUNIPER, "Junebug")
    assert pets.pages.page(JUNIPER, 0).subject.aliases == ("Juni", "Junebug")

    pets.pages.separate(JUNIPER, "juni")

    assert pets.pages.page(JUNIPER, 0).subject.aliases == ("Junebug",)
    assert pets.pages.page(JUNI, 0).note_ids == (4, 3)


def test_reverting_an_early_change_leaves_each_name_on_one_page(pets):
    pets.pages.merge(JUNI, "Junebug")
    pets.pages.separate(JUNI, "Junebug")
    separated = pets.history.activity(1, None)[0].change.seq
    pets.pages.merge(JUNIPER, "Junebug")

    pets.history.revert(separated, None)

    assert [each.notes for each in pets.pages.listed() if each.is_called("Junebug")] == [4]


@pytest.mark.parametrize(
    ("method", "text", "refusal"),
    [
        ("merge", " ", "other name"),
        ("merge", "JUNIPER", "already"),
        ("separate", "Juni", "not an alias"),
        ("write", "x" * 20_001, "at most"),
    ],
    ids=range(4),
)
def test_a_senseless_edit_is_refused(pets, method, text, refusal):
    with pytest.raises(InvalidRequestError, match=refusal):
        getattr(pets.pages, method)(JUNIPER, text)


def test_own_text_is_no_note_or_fact_but_is_exported(pets, tmp_path):
    before = pets.vault.status()

    pets.pages.write(JUNIPER, "Afraid of xthunder.")

    pets.drafts.finish(Task())
    assert pets.vault.status() == before
    assert pets.notes.archived() == pets.vault.check() == []
    assert not pets.workspace.overview().entries
    assert "xthunder" not in str(pets.search.search("xthunder", 9, SearchOptions()).hits)
    export(pets, "markdown", tmp_path / "out")
    assert "xthunder" in (tmp_path / "out" / "Names" / "Juniper.md").read_text()


def test_erasing_takes_a_name_from_pages_and_their_history(pets, erase):
    pets.pages.merge(JUNIPER, "Juni")
    pets.pages.write(JUNIPER, "We call her Juni at home.")

    engine = erase(pets, conversation_ids=(3, 4))

    page = engine.pages.page(JUNIPER, 50)
    assert (page.own_text, page.note_ids) == ("We call her (erased) at home.", (2, 1))
    left = f"{engine.pages.listed()} {engine.history.activity(99, None)}"
    assert "Juni" not in left.replace("Juniper", "")


def test_a_topic_has_one_page_which_follows_its_name(pets):
    [topic] = lay_out(pets)

    pets.maps.rename(Level.TOPIC, topic.cluster, "The dog")

    assert pets.pages.page(topic.key, 50).note_ids == (4, 3, 2, 1)
    assert pets.pages.page("subtopic:0", 50).subject.name == "The dog"
    assert [theme.name for theme in pets.pages.page(JUNIPER, 50).themes] == ["The dog"]
    with pytest.raises(InvalidRequestError, match="rename it"):
        pets.pages.merge(topic.key, "Juni")


def test_a_topics_own_text_outlasts_a_refit_and_its_notes(pets):
    [topic] = lay_out(pets)
    pets.pages.write(topic.key, "All about the dog.")

    [topic] = lay_out(pets)
    assert pets.pages.page(topic.key, 0).own_text == "All about the dog."
    pets.edits.archive([1, 2, 3, 4])
    [left] = pets.pages.listed()
    assert pets.pages.page(left.key, 9).own_text == "All about the dog."
    pets.pages.write(left.key, "")
    assert pets.pages.listed() == []


def test_an_agent_reads_pages_made_of_what_is_shared(pets, tool, choice):
    process(pets, choice)
    pets.pages.merge(JUNI, "Juniper")
    pets.pages.write(JUNI, "xown")
    assert tool("get_page") == {"pages": []}

    for source in ("Adopted.jsonl", "Raised.jsonl"):
        pets.sharing.share(source, True)

    listed, page = tool("get_page"), tool("get_page", name="juniper")
    counts = {each["name"]: each["notes"] for each in listed["pages"]}
    assert counts == {"Mina": 2, "Theo": 2, "Juniper": 2}
    told = json.dumps([listed, page, tool("get_page", name="Theo")])
    assert [word for word in ("xown", '"Juni"', "Busan", "raincoat", "$90") if word in told] == []
    assert tool("get_page", name="Juni") == tool("get_page", name="Nobody")
    assert "$120" in tool("get_source", id=page["lines"][0]["id"], around=0)["turns"][0]["text"]


def test_a_piece_of_a_secret_is_no_page_for_an_agent(engine, tool):
    for place in ("router", "printer"):
        engine.notes.create(f"The {place} password is Tr0ub4dor!x91 in Busan.")

    told = json.dumps([tool("get_page"), tool("get_page", name="Busan")])

    assert "Tr0ub4dor" in names(engine)
    assert ("Tr0ub4" in told, "[secret]" in told) == (False, True)
    assert "lines" not in tool("get_page", name="Tr0ub4dor")


def test_the_command_lists_and_prints_pages(pets, choice, amem):
    process(pets, choice)
    pets.pages.merge(JUNIPER, "Juni")
    pets.pages.write(JUNIPER, "A \x1b[31mgreyhound.")
    pets.close()

    [listed], [page] = amem("pages", "--json"), amem("pages", "juni", "--json")
    printed = amem("pages", "Juniper")

    assert [each["name"] for each in listed["pages"]] == ["Theo", "Mina", "Juniper", "Busan"]
    assert (page["name"], page["aliases"], page["note_ids"]) == ("Juniper", ["Juni"], [4, 3, 2, 1])
    assert page["changes"][0]["old"]["turn_id"] == "t3"
    assert "$120. (2025-03-02 · Raised t1)" in printed
    assert "\x1b" not in printed
    assert "Juniper (name · 4 notes" in amem("pages")
    assert "Try Juniper." in amem("pages", "Junip", fails=True)
