from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from amem_desktop.maps.records import FacetKind
from amem_desktop.notes.records import ItemId
from amem_desktop.search.reranking.records import Mark
from amem_desktop.ui.lens import Lens
from amem_desktop.vault.settings import MULTILINGUAL_EMBEDDER, JudgeKind
from tests.support.driver import LEFT, NO_KEY
from tests.support.samples import GARDEN, add_turns, ask, rerank
from tests.support.scripted_ollama import Reply

RECITAL = "Where is the violin recital?"


def type_question(user, text):
    user.click("Ask")
    user.type(text)
    QTest.keyClick(user.window.ask.box, "\r")


def click_cell(user, row, column):
    heatmap = user.window.relevance.heatmap
    QTest.mouseClick(
        heatmap.viewport(), LEFT, NO_KEY, heatmap.grid.box(row, column).center().toPoint()
    )
    user.settle()


def lit_text(user):
    return "".join(user.wait(user.lit_in_reader))


def test_evidence_comes_first_and_a_citation_opens_the_transcript(user, ollama):
    ollama.script("answer", held := Reply(held=True))
    type_question(user, RECITAL)
    user.wait(held.reached.is_set)
    user.wait_for_text("recital to December", user.window.ask)
    assert "in Busan" not in user.texts()

    held.release.set()
    user.wait(lambda: "in Busan" in user.texts())
    user.settle()
    [source] = user.window.ask.views[0].exchange.citations
    user.click_row(f"Evidence {source.number}: {source.memory.text}")

    assert (user.reader.target.turn_id, user.state.selection) == (4, (4,))
    assert lit_text(user) == source.quote.rstrip(".")
    user.press("Esc")
    assert user.window.ask.isVisible()


def test_a_conversation_is_summarised_with_one_click_and_keeps_its_scope(user, garden, tmp_path):
    add_turns(garden, tmp_path, [("Ana", "I fired my kiln on Sunday with Raj.")], "Kiln")
    user.state.conversation_wanted.emit(2)
    user.settle()

    user.click("Summarise", user.window.conversations)
    user.wait_for_text("From 1 of 1 note", user.window.ask)
    user.window.ask.ask(RECITAL)
    user.wait(lambda: user.window.ask.views[1].exchange)

    assert "Summary of Kiln" in user.texts()
    assert "Busan" not in str(user.texts(user.window.ask))
    [line, *_] = [e for e in user.window.ask.findChildren(QLabel) if "href" in e.text()]
    line.linkActivated.emit("1")
    user.settle()
    assert user.reader.target.turn_id == 6


def test_ask_obeys_the_filter_above_it(user):
    user.state.set_lens(Lens(terms=((FacetKind.SPEAKER, "Mina"),)))
    user.wait(lambda: user.state.filtered_notes)

    type_question(user, "What did the violin teacher say of the seedlings?")

    exchange = user.wait(lambda: user.window.ask.views[0].exchange)
    assert {each.memory.speaker for each in exchange.evidence} == {"Mina"}


def test_an_answer_is_saved_and_pinned_and_home_shows_what_changed(user, garden, tmp_path):
    type_question(user, RECITAL)
    user.wait(lambda: "in Busan" in user.texts())

    user.click("Save as a note")
    user.wait(lambda: user.buttons("Open its note"))
    user.click("Pin: answer again when my history changes")
    user.wait(lambda: user.buttons("Unpin", user.window.ask))
    user.click("Home")
    add_turns(garden, tmp_path, [*GARDEN, ("Theo", "The violin recital is now in Daegu.")])

    user.wait_for_text("It was: in Busan", user.window.home)


def test_a_passage_deep_in_a_long_turn_is_brought_into_view(user, garden, tmp_path):
    text = "Nothing to note here.\n" * 400 + "1. The **kiln** fuse is `32` amps.\n2. Done"
    add_turns(garden, tmp_path, [("Mina", text)], "Kiln")

    user.state.passage_wanted.emit(6, "1. The **kiln** fuse is `32` amps.")
    user.settle()

    assert lit_text(user) == "The kiln fuse is 32 amps"


def test_an_answer_can_be_stopped_and_tried_again(user, ollama):
    ollama.script("answer", held := Reply(held=True))
    type_question(user, RECITAL)
    user.wait(held.reached.is_set)

    user.click("Stop")
    user.wait_for_text("Stopped.")
    user.click("Try again")

    user.wait(lambda: "in Busan" in user.texts())


def test_without_ollama_the_palette_still_gives_the_evidence(user, ollama):
    ollama.stop()
    user.press("Ctrl+K")
    user.type(RECITAL)
    user.press("Return")

    user.wait_for_text("These are lines from your history. Ollama is not running")
    user.wait_for_text("recital to December", user.window.ask)
    assert user.buttons("Set up a model", user.window.ask)
    ollama.start()


def test_markup_in_a_question_an_answer_or_a_turn_stays_text(user, garden, ollama, tmp_path):
    add_turns(
        garden, tmp_path, [("<i>Al</i>", "The kiln tag is <b>bold</b> & <img src=x>")], "Kiln"
    )
    ollama.script("answer", Reply({"answer": "<b>bold</b>"}))

    type_question(user, "<u>kiln</u> tag?")

    user.wait(lambda: "<b>bold</b>" in user.texts())
    user.wait_for_text("&lt;img src=x&gt;", user.window.ask)


def test_why_not_names_the_stage_and_takes_a_correction(user, garden, choice):
    ask(garden, RECITAL, choice)
    user.click("Ask")
    user.click_row(RECITAL)
    user.click("Why not this note?")
    dialog = user.dialog()
    user.type("assigned")
    user.click_row("My violin teacher assigned a slow Bach sonata.", dialog)

    user.wait_for_text("among the evidence, but the answer does not cite it", dialog)
    user.click("Relevant", dialog)
    assert rerank(garden, RECITAL).hits[0].turn.id == 2


def test_a_conversation_is_forgotten_after_asking(user, garden, choice):
    ask(garden, RECITAL, choice)
    user.click("Ask")
    user.click_row(RECITAL)

    user.click("Forget this conversation")
    user.dialog()
    user.press("Return")
    assert garden.relevance.summary().queries == 1
    user.click("Forget this conversation")
    user.click("Forget", user.dialog())

    user.wait(lambda: RECITAL not in user.texts())
    assert garden.relevance.summary().queries == 0


def test_the_heatmap_follows_questions_and_a_cell_can_be_corrected(user, garden, choice):
    user.click("Relevance")
    user.wait_for_text("Nothing learned yet")
    ask(garden, "What caught mildew?", choice)
    ask(garden, RECITAL, choice)
    heatmap = user.window.relevance.heatmap
    user.wait(lambda: len(heatmap.matrix.queries) == 2)
    user.settle()

    click_cell(user, heatmap.matrix.row_of(ItemId.of_turn(4)), 1)

    assert user.state.selection == (4,)
    user.wait_for_text("the answer cites it")
    user.click("Not relevant")
    assert garden.relevance.explain(2, ItemId.of_turn(4)).placing.marks & Mark.NOT_RELEVANT
    assert (heatmap.matrix.marks & Mark.NOT_RELEVANT).any()
    user.click("Not relevant")
    assert not garden.relevance.explain(2, ItemId.of_turn(4)).placing.marks & Mark.NOT_RELEVANT
    heatmap.setFocus()
    user.press("Left")
    assert user.window.relevance.verdict.shown.query.id == 1


def test_a_column_opens_its_rankings_and_lights_them_on_the_map(user, garden, choice):
    ask(garden, RECITAL, choice)
    user.click("Relevance")
    heatmap = user.window.relevance.heatmap
    title = heatmap.grid.box(0, 0).center() + QPointF(32, -42)

    QTest.mouseClick(heatmap.viewport(), LEFT, NO_KEY, title.toPoint())

    dialog = user.dialog()
    assert [side[0].memory.turn_id for side in dialog.slopes.sides] == [4, 4]
    QTest.mouseClick(dialog.slopes, LEFT, NO_KEY, QPoint(80, 10))
    user.wait_for_text("the answer cites it", dialog)
    user.click("Show on the map", dialog)
    assert user.window.map.isVisible()
    assert set(user.state.selection) == {1, 2, 3, 4}


def test_zooming_out_reaches_the_whole_matrix_and_an_estimate_can_be_judged(user, garden, tmp_path):
    add_turns(
        garden, tmp_path, [("Mina", f"Shelf {n} holds jar{n} of glaze") for n in range(150)], "Jars"
    )
    for number in range(24):
        rerank(garden, f"shelf jar{number * 6}")
    user.click("Relevance")
    heatmap = user.window.relevance.heatmap
    assert (len(heatmap.matrix.queries), len(heatmap.matrix.keys)) == (20, 40)
    cell = (
        (heatmap.matrix.marks == Mark.ESTIMATED)
        & (heatmap.matrix.rows < 8)
        & (heatmap.matrix.columns > 14)
    ).argmax()
    click_cell(user, heatmap.matrix.rows[cell], heatmap.matrix.columns[cell])
    assert user.window.relevance.verdict.shown.placing.marks == Mark.ESTIMATED

    user.click("Judge now")
    assert user.window.relevance.verdict.shown.placing.marks == Mark.JUDGED
    for _ in range(6):
        user.click("Zoom out")

    assert (len(heatmap.matrix.queries), len(heatmap.matrix.keys)) == (24, 155)
    assert heatmap.verticalScrollBar().maximum() == 0
    assert not heatmap.grab().isNull()


def test_the_embedder_and_the_judge_are_chosen_in_the_settings(user, garden):
    user.press("Ctrl+,")
    dialog = user.dialog()
    user.settle()
    for name in ("Multilingual", "Language model", "Save"):
        user.click(name, dialog)

    settings = garden.vault.settings()
    assert (settings.embedder, settings.judge) == (MULTILINGUAL_EMBEDDER, JudgeKind.LANGUAGE_MODEL)
    user.wait(lambda: len(garden._embeddings.space().note_ids()) == 4)
