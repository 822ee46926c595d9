import json

import pytest

from amem_desktop.errors import BadReplyError
from amem_desktop.llm.records import CONTEXT_TOKENS
from amem_desktop.notes.records import Note, NoteState
from amem_desktop.notes.refining import construction, evolution, linking
from amem_desktop.notes.refining.grounding import tidy_sentence


@pytest.mark.parametrize("unit", ["word ", "한글", "👩‍👩‍👧", '"'])
def test_every_prompt_fits_the_context_window_whatever_the_note(unit):
    long = unit * 50_000
    note = Note(1, long, speaker=long, time="2025-01-01", context=long)
    setting = construction.Setting((long, "B" + long), (long, long))
    candidates = [linking.Candidate(note, 1)] * 3

    for prompt in (
        construction.prompt(note, setting),
        linking.prompt(note, candidates),
        evolution.prompt(note, note),
    ):
        assert prompt.most_tokens <= CONTEXT_TOKENS


@pytest.mark.parametrize(
    ("said", "later", "relation"),
    [
        ("updates", "The trip budget is $150.", "updates"),
        ("updates", "The trip budget is due on 24 January.", "same topic"),
        ("updates", "I cancelled the trip budget.", "updates"),
        ("updates", "The trip budget covers trains, hostels, museums and snacks.", "elaborates"),
        ("contradicts", "That trip budget sounds tight.", "same topic"),
        ("contradicts", "I never set a trip budget.", "contradicts"),
    ],
)
def test_an_update_or_contradiction_must_show_in_the_text(said, later, relation):
    old = linking.Candidate(Note(1, "The trip budget is $100."), 0.8)
    reply = json.dumps({"1": {"both_about": "the trip budget", "relation": said}})

    [link] = linking.read(reply, Note(2, later), [old], [])

    assert link.relation == relation


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        ("Mina explains that kilns cool overnight.", "Theo explains that kilns cool overnight."),
        ("Theo to Mina, says kilns cool overnight.", "Theo says kilns cool overnight."),
        ("Mina asks Theo if kilns cool overnight.", "Mina asks Theo if kilns cool overnight."),
        ("Mina must let kilns cool overnight.", "Mina must let kilns cool overnight."),
    ],
)
def test_what_was_said_is_given_to_its_speaker(written, stored):
    reply = json.dumps({"keywords": ["kilns"], "context": written, "tags": []})
    note = Note(1, "Kilns cool overnight.", "Theo")

    assert construction.read(reply, note, construction.Setting(("Mina", "Theo"))).context == stored


def test_a_korean_context_is_grounded_despite_other_endings():
    note = Note(1, "다음 달에 부산으로 이사해요", speaker="민아")
    reply = {
        "keywords": ["부산", "이사"],
        "context": "민아는 다음 달 부산에 이사한다",
        "tags": ["주거"],
    }

    description = construction.read(json.dumps(reply), note, construction.Setting())

    assert description.keywords == ("부산", "이사")


@pytest.mark.parametrize(
    ("text", "tidy"),
    [
        ("Ana  sold\nthe van", "Ana sold the van."),
        ("Ana sold the van. She then bou", "Ana sold the van."),
        ('Ana said "sold." She then boug', 'Ana said "sold."'),
        ("Ana sold the van, saying,", "Ana sold the van, saying."),
    ],
)
def test_a_sentence_cut_off_by_the_schema_is_tidied(text, tidy):
    assert tidy_sentence(text, 30) == tidy


def test_a_context_that_breaks_off_is_refused():
    reply = json.dumps({"keywords": [], "context": "Mina says her friends are her ", "tags": []})

    with pytest.raises(BadReplyError, match="broke off"):
        construction.read(reply, Note(1, "My friends are my rocks", "Mina"), construction.Setting())


@pytest.mark.parametrize(
    ("speaker", "old", "gains"),
    [
        ("Mina", "I got a necklace.", True),
        ("Theo", "Nice necklace.", False),
        ("Theo", "Whose necklace?", True),
    ],
)
def test_a_note_evolves_by_its_own_speaker_or_by_an_answer(speaker, old, gains):
    text = "The necklace was a gift from grandma in Sweden."
    earlier = Note(1, old, speaker, context=old, state=NoteState.REFINED)

    assert evolution.stands_to_gain(earlier, Note(2, text, "Mina", context=text), []) is gains
