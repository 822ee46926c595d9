import json

import pytest

from amem_desktop.errors import BadReplyError
from amem_desktop.llm.records import CONTEXT_TOKENS
from amem_desktop.notes.facts import replacing, wording
from amem_desktop.notes.grounding import tidy_sentence
from amem_desktop.notes.records import Citation, Note, NoteState
from amem_desktop.notes.refining import construction, evolution, linking
from amem_desktop.notes.refining.construction import Material
from amem_desktop.notes.segments.key_sentences import Sentence
from amem_desktop.sources.records import Turn


@pytest.mark.parametrize("unit", ["word ", "한글", "👩‍👩‍👧", '"'])
def test_every_prompt_fits_the_context_window_whatever_the_note(unit):
    long = unit * 50_000
    note = Note(1, long, speaker=long, time="2025-01-01", context=long)
    turn = Turn(1, 1, long, "t", long, None, None, long)
    sentence = Sentence(turn, long, long, frozenset(), 1, False, Citation(1, long))
    candidates = [linking.Candidate(note, 1)] * 3

    for prompt in (
        construction.prompt(Material(note)),
        construction.prompt(Material(note, lines=(long,) * 12)),
        wording.prompt(wording.fitting([sentence] * 6)),
        replacing.prompt(note, note),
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
    ("written", "is_kept"),
    [
        ("Theo fires celadon bowls, and Mina adopted a greyhound.", True),
        ("Mina fires celadon bowls, and Theo adopted a greyhound.", False),
        ("Theo fires celadon bowls in Icheon.", False),
    ],
)
def test_a_context_that_mixes_up_speakers_or_invents_gives_way_to_a_fact(written, is_kept):
    said = ("Theo", "I fire celadon bowls."), ("Mina", "I adopted a greyhound.")
    turns = tuple(Turn(i, 1, "", "", who, None, None, text) for i, (who, text) in enumerate(said))
    note = Note(1, "Theo: I fire celadon bowls.", "Theo", turn_ids=(0, 1))
    material = Material(note, turns, (note.content,), fact := "Mina adopted a greyhound.")
    reply = {"keywords": ["bowls"], "title": "celadon bowls", "context": written, "tags": []}

    description = construction.read(json.dumps(reply), material)

    assert description.context == (written if is_kept else fact)
    assert description.given_title == "Celadon bowls"


def test_a_korean_context_is_grounded_despite_other_endings():
    note = Note(1, "다음 달에 부산으로 이사해요", speaker="민아")
    reply = {
        "keywords": ["부산", "이사"],
        "context": "민아는 다음 달 부산에 이사한다",
        "tags": ["주거"],
    }

    description = construction.read(json.dumps(reply), Material(note))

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
        construction.read(reply, Material(Note(1, "My friends are my rocks", "Mina")))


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


@pytest.mark.parametrize(
    ("stated", "earlier", "reasons"),
    [
        (
            "her online clothing store",
            "I opened an online clothing store.",
            ["Her online clothing store."],
        ),
        (
            "store openings in Paris",
            "I opened an online clothing store.",
            ["Online clothing store."],
        ),
        ("store openings in Paris", "The hardware store shut.", []),
    ],
)
def test_a_links_reason_names_what_both_notes_have(stated, earlier, reasons):
    reply = json.dumps({"1": {"both_about": stated, "relation": "same topic"}})
    later = Note(2, "My online clothing store is growing.")

    links = linking.read(reply, later, [linking.Candidate(Note(1, earlier), 0.8)], [])

    assert [link.reason for link in links] == reasons
