"""Facts: chosen by code, worded by the model, checked, and replaced by later ones."""

import json

import pytest

from amem_desktop.jobs.task import Task
from amem_desktop.notes.facts import replacing, wording
from amem_desktop.notes.records import Citation, Note, NoteEdit
from amem_desktop.notes.segments.key_sentences import best, read_sentences
from amem_desktop.search.records import SearchOptions
from amem_desktop.sources.records import Turn
from amem_desktop.text.third_person import in_third_person
from tests.support.samples import KILN, add_chat, ask, import_files, links_of, note, process
from tests.support.scripted_ollama import Reply, question_of

OLD, NEW = "Mina's kiln budget is $900.", "Mina raised the kiln budget to $1,200."
RAISED = [("Mina", "I raised the kiln budget to $1,200."), ("Theo", "Good idea!")]


def sentences(*said):
    turns = [
        Turn(i, 1, "", "", who, None, "2023-05-08T10:00:00", text)
        for i, (who, text) in enumerate(said, 1)
    ]
    return read_sentences(turns, {who for who, _ in said})


def facts(engine):
    return [(f.text, f.is_current) for each in engine.notes.outlines(0, 99) for f in each.facts]


@pytest.fixture
def changed(engine, tmp_path, choice):
    """Two refined notes, the second of which raises the budget."""
    add_chat(engine, tmp_path, KILN)
    add_chat(engine, tmp_path, RAISED, "Later", day=9)
    process(engine, choice)
    return engine


def test_deeds_are_chosen_and_pleasantries_are_not():
    said = sentences(
        ("Ann", "Hey Bo! I adopted a greyhound last week. Life is such a beautiful journey."),
        ("Bo", "Wow, you must be so proud of your greyhound! What is she called?"),
        ("Ann", "Juniper. Thanks for your support, it means a lot to me."),
    )

    assert best(said, 6, 0)[0].text == "I adopted a greyhound last week."
    assert not any(
        w in each.text for each in best(said, 6, 0) for w in ("journey", "proud", "support")
    )


@pytest.mark.parametrize(
    ("written", "is_kept"),
    [
        ("Ann moved from Sweden with 2 cats yesterday.", True),
        ("Bo moved from Sweden with 2 cats yesterday.", False),
        ("Ann moved from Norway with 2 cats yesterday.", False),
        ("Ann moved to Sweden with 2 cats yesterday.", False),
        ("Ann moved from Sweden with 3 cats yesterday.", False),
        ("Ann moved from Sweden with cats yesterday.", False),
        ("Ann moved from Sweden with 2 cats last week.", False),
        ("Ann moved from Sweden with 2 cats.", False),
        ("Ann never moved from Sweden with 2 cats yesterday.", False),
        ("Ann moved from Sweden with 2 cats and a canoe yesterday.", False),
        ("Ann: I moved from Sweden with 2 cats yesterday.", False),
        ("", False),
    ],
)
def test_a_wording_that_is_not_borne_out_gives_way_to_the_sentence(written, is_kept):
    said = sentences(
        ("Ann", "We moved from Sweden with 2 cats yesterday."), ("Bo", "I own a canoe.")
    )

    fact, _ = wording.read(json.dumps({"1": written, "2": "Bo owns a canoe."}), said)

    kept = "Ann moved from Sweden with 2 cats on 7 May 2023."
    assert fact.content == (kept if is_kept else kept.replace("Ann", "Ann: We"))
    assert (fact.subject, fact.citations) == ("Ann", (Citation(1, said[0].quote),))


@pytest.mark.parametrize("frame", ["> {}\nI saw it.", "[Forwarded from Bo]\n{}"])
def test_words_that_are_passed_on_are_no_fact_about_the_sender(frame):
    text = "I resigned from Northwind on Monday."

    assert [len(best(sentences(("Ann", f.format(text))), 6, 0)) for f in ("{}", frame)] == [1, 0]


def test_a_markdown_file_keeps_its_title_and_its_author_is_the_user(engine, tmp_path, choice):
    (tmp_path / "Jars.md").write_text("# Jars\n\nI bought 3 clay jars from Onggi House.")
    import_files(engine, tmp_path / "Jars.md")

    process(engine, choice)

    assert (note(engine, 1).title, note(engine, 1).state) == ("Jars", "refined")
    assert facts(engine) == [("User bought 3 clay jars from Onggi House.", True)]


def test_a_quoted_korean_answer_has_no_english_around_it():
    _, answer = sentences(("서연", "고향이 어디야?"), ("민준", "나는 부산에서 태어났어."))

    assert (
        wording.as_said(answer).content == "“고향이 어디야?”라는 질문에, 민준은 부산에서 태어났어."
    )


def test_an_answer_is_shown_with_its_question_and_cites_it():
    _, answer = sentences(("Bo", "How long have you been married?"), ("Ann", "5 years already!"))

    [fact] = wording.read('{"1": "Ann has been married for 5 years."}', [answer])

    assert 'Asked "How long have you been married?" Ann:' in wording.prompt([answer]).question
    assert (fact.content, [c.turn_id for c in fact.citations]) == (
        "Ann has been married for 5 years.",
        [1, 2],
    )
    assert wording.as_said(answer).content.startswith("Ann, asked “How long")


@pytest.mark.parametrize(
    ("said", "name", "fact"),
    [
        ("나는 부산에 살아.", "민준", "민준은 부산에 살아."),
        ("제가 고양이를 키워요.", "민지", "민지가 고양이를 키워요."),
        ("내 동생은 의사야.", "서연", "서연의 동생은 의사야."),
        ("나는 내 차를 팔았어.", "민준", None),
        ("사흘 내 끝낼게.", "민준", None),
        ("나는 부산에 살아.", "Hana", None),
        (
            "I'm learning piano, and I love my teacher.",
            "Ann",
            "Ann is learning piano, and they love their teacher.",
        ),
        ("Last week I finally ran a 10K.", "Ann", "Last week Ann finally ran a 10K."),
        ("Lost my job on Monday.", "Ann", "Ann lost their job on Monday."),
        ("I need a new bike.", "Ann", "Ann needs a new bike."),
        ("I don't eat meat.", "Ann", "Ann doesn't eat meat."),
        (
            "My sister visited me when I was ill.",
            "Ann",
            "Ann's sister visited them when they were ill.",
        ),
        ("I live in Porto and work in Braga.", "Ann", None),
        ("Bo and I have a dog.", "Ann", None),
        ("I told you about it.", "Ann", None),
        ("Hoping my play gets noticed.", "Ann", None),
        ("Always give the steps when I ask for a proof.", "Ann", None),
        ("Dyed my hair.", "Ann", "Ann dyed their hair."),
        ("World War I ended in 1918.", "Ann", None),
        ('The song "I Will Survive" is great.', "Ann", None),
    ],
)
def test_rules_name_the_speaker_only_where_that_is_safe(said, name, fact):
    assert in_third_person(said, name) == fact


@pytest.mark.parametrize(
    ("earlier", "later", "replaces"),
    [
        ("My rent is €900 a month.", "My landlord raised the rent to €980.", True),
        ("I live in Porto.", "I moved to Braga last month.", True),
        ("My dentist appointment is on 4 May.", "The dentist appointment moved to 11 May.", True),
        ("I drink coffee every morning.", "I do not drink coffee anymore.", True),
        ("I plan to fly to Rome.", "I cancelled the Rome trip.", True),
        ("여행 예산은 2,500유로야.", "여행 예산을 2,500유로에서 3,000유로로 올렸어.", True),
        ("The launch is on 3 May.", "The launch was pushed back to 17 May.", True),
        ("I work at Acme.", "I got a new job at Borealis.", True),
        ("I work at Acme.", "My son has a new job at Borealis.", False),
        ("My flight to Oslo is at 07:30.", "My flight from Oslo is at 21:10.", False),
        ("My phone bill was €30 in June.", "My phone bill was €45 in July.", False),
        ("The rent is €900.", "The studio rent is €400.", False),
        ("I ran 5 km on Monday.", "I ran 8 km on Thursday.", False),
        ("My rent is €900 a month.", "My gym costs €40 a month.", False),
        ("My rent is €900.", "My sister's rent is now €700.", False),
        ("My camera budget is $400.", "My laptop budget is now $900.", False),
        ("I like green tea.", "I do not like black tea.", False),
        ("I live in Porto.", "My sister moved to Braga.", False),
        ("My rent is €900.", "Maybe the rent could go up to €950.", False),
    ],
)
def test_the_words_must_show_a_change_of_the_same_thing(earlier, later, replaces):
    old, new = (
        Note(i, text, "Ann", citations=(Citation(i, text),))
        for i, text in enumerate((earlier, later), 1)
    )

    assert replacing.may_replace(old, new) is replaces


def test_facts_are_inside_their_note_and_not_notes_of_the_graph(engine, tmp_path, choice):
    add_chat(engine, tmp_path, KILN)

    report = process(engine, choice)

    assert facts(engine)[:2] == [
        ("Mina ordered a pottery kiln from Hanul Ceramics on 28 February 2025.", True),
        (OLD, True),
    ]
    assert (report.refined, report.turns, report.facts) == (1, 6, len(facts(engine)))
    assert (engine.vault.status().notes, engine.vault.status().pending) == (1, 0)
    assert engine._embeddings.space().note_ids().tolist() == [1]
    assert engine.vault.check() == []


def test_a_later_fact_replaces_links_and_evolves(changed):
    assert {(OLD, False), (NEW, True)} <= set(facts(changed))
    link = links_of(changed, 1)[2]
    assert (link.source, link.relation, link.reason) == (2, "updates", f"Was: {OLD} Now: {NEW}")
    assert note(changed, 1).context.endswith(f"Changed on 9 March 2025: {NEW}")
    assert changed.notes.detail(1).versions[0].caused_by.id == 2


def test_the_order_of_refining_does_not_matter(engine, tmp_path, choice):
    add_chat(engine, tmp_path, RAISED, "Later", day=9)
    process(engine, choice)
    add_chat(engine, tmp_path, KILN)

    process(engine, choice)

    assert {(OLD, False), (NEW, True)} <= set(facts(engine))
    assert engine.vault.check() == []


@pytest.mark.parametrize(
    ("later", "holds"), [("My kiln budget is $1,200.", True), (RAISED[0][1], False)]
)
def test_the_model_can_refuse_a_replacement_that_the_words_leave_in_doubt(
    engine, tmp_path, choice, ollama, later, holds
):
    add_chat(engine, tmp_path, KILN)
    add_chat(engine, tmp_path, [("Mina", later)], "Later", day=9)
    ollama.script("replace", Reply({"is_update": False}))

    process(engine, choice)

    assert (OLD, holds) in facts(engine)
    assert len(ollama.asked("replace")) == holds


def test_ask_is_told_that_a_replaced_facts_turn_changed(changed, choice, ollama):
    ask(changed, "What is Mina's kiln budget?", choice)

    shown = question_of(ollama.asked("answer")[-1])
    assert ("$900. (changed later)" in shown, "$1,200" in shown) == (True, True)


@pytest.mark.parametrize("way", ["undo", "erase"])
def test_the_old_fact_holds_again_once_the_change_has_left_the_vault(changed, erase, way):
    if way == "undo":
        changed.history.undo()
    engine = erase(changed, conversation_ids=(2,)) if way == "erase" else changed

    assert (OLD, True) in facts(engine)
    assert "1,200" not in f"{facts(engine)} {note(engine, 1)}"


def test_an_agent_learns_nothing_of_a_change_in_a_hidden_chat(changed, tool):
    changed.sharing.share("Chat.jsonl", True)

    seen = [tool("get_memory", id=1), tool("get_related", id=1), tool("get_workspace")]

    assert ("Hanul" in str(seen[2]), "1,200" in str(seen)) == (True, False)


def test_a_repeat_is_left_out_and_refining_again_brings_back_no_dropped_fact(
    engine, tmp_path, choice
):
    add_chat(engine, tmp_path, KILN)
    add_chat(engine, tmp_path, [("Mina", "My kiln budget is $900.")], "Again", day=2)
    process(engine, choice)
    assert facts(engine).count((OLD, True)) == 1
    first, second, *_ = engine.notes.detail(1).facts
    engine.edits.archive([first.id])
    engine.edits.edit(second.id, NoteEdit(content="Mina's oven allowance is $90."))
    before = facts(engine)

    engine.refinement.enqueue([1])
    assert process(engine, choice).refined == 1

    assert facts(engine) == before
    engine.drafts.finish(Task())
    assert engine.search.search("allowance", 1, SearchOptions()).hits[0].turn.source_id == "t3"


@pytest.mark.parametrize("purpose", ["facts", "construct"])
def test_rubbish_leaves_the_draft_as_it_was_and_writes_no_fact(
    engine, tmp_path, choice, ollama, purpose
):
    add_chat(engine, tmp_path, [*KILN, ("Mina", "We paid $50 for the kiln's delivery.")])
    draft = note(engine, 1)
    junk = {"keywords": ["lorem"], "title": "Ipsum", "context": "Dolor sit amet.", "tags": []}
    ollama.script(purpose, *[Reply(junk)] * 3)

    report = process(engine, choice)

    assert (report.failed, note(engine, 1), facts(engine)) == (1, draft, [])


@pytest.mark.parametrize(
    ("said", "statement"),
    [
        ("Big news - I joined a gym, it was great!", "I joined a gym"),
        ("I use SQLite 3.39 for storage, but I'm not sure how.", "I use SQLite 3.39 for storage"),
        ("Last week, I joined a gym - it has a pool.", None),
        ("If all goes well, I join a gym.", None),
        ("I planned to join a gym - not anymore.", None),
        ("I sold my flat in Leeds - just kidding!", None),
    ],
)
def test_an_aside_is_left_out_unless_it_bears_on_the_statement(said, statement):
    [sentence] = sentences(("Ann", said))
    assert (sentence.text, sentence.quote) == (statement or said, said)


def test_a_sentence_that_another_quotes_is_no_fact_of_its_own():
    said = sentences(("Ann", "My cat Dubu is 12. She eats 200 g of tuna a day."))

    [fact] = wording.joined({each: wording.as_said(each) for each in said})

    assert (fact.content, len(fact.citations)) == (
        "Ann's cat Dubu is 12. She eats 200 g of tuna a day.",
        2,
    )
