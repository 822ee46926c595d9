import pytest

from amem_desktop.errors import ModelUnavailableError
from amem_desktop.notes.records import NoteState
from tests.support.samples import links_of, note, process
from tests.support.scripted_ollama import Reply


def described(context, keywords=("tomato",)):
    return Reply({"keywords": list(keywords), "context": context, "tags": ["garden"]})


BAD_REPLIES = {
    "truncated": (lambda: Reply(done_reason="length"), "cut off"),
    "abandoned": (lambda: Reply(done_reason=None), "cut off"),
    "not JSON": (lambda: Reply('{"keywords": ['), "not valid JSON"),
    "empty": (lambda: Reply(""), "not valid JSON"),
    "missing field": (lambda: Reply({"keywords": []}), "wrong fields"),
    "wrong type": (lambda: Reply({"keywords": "a", "context": 1, "tags": []}), "wrong fields"),
    "blank context": (lambda: described(" "), "too little in common"),
    "another note": (lambda: described("Theo practises a violin sonata."), "too little in common"),
    "invented name": (lambda: described("Mina grows tomato seedlings in Lisbon."), "Lisbon"),
    "invented number": (lambda: described("Mina grows 40 tomato seedlings."), "40"),
    "failed": (lambda: Reply(status=500, error="runner crashed"), "runner crashed"),
    "failed midway": (lambda: Reply(error="out of memory"), "out of memory"),
    "slow": (lambda: Reply(held=True), "silent for 1 s"),
}


@pytest.fixture(params=BAD_REPLIES)
def bad(request, garden):
    if request.param == "slow":
        garden._vault.update_settings(reply_timeout=1)
    return BAD_REPLIES[request.param]


def test_a_bad_reply_is_retried(garden, choice, ollama, bad):
    ollama.script("construct", bad[0]())

    report = process(garden, choice, limit=1)

    assert (report.refined, report.failed, report.model_calls) == (1, 0, 2)
    first, second = ollama.asked("construct")
    assert first != second, "the same request would get the same reply"


def test_bad_replies_leave_the_draft_with_a_reason_and_the_rest_go_on(garden, choice, ollama, bad):
    make_reply, reason = bad
    draft = note(garden, 1)
    ollama.script("construct", make_reply(), make_reply(), make_reply())

    report = process(garden, choice)

    assert (report.refined, report.failed) == (3, 1)
    assert note(garden, 1) == draft
    assert reason in garden.notes.detail(1).failure
    assert [bool(call.error) for call in garden.notes.model_calls(1)] == [True] * 3


def test_a_failed_note_is_tried_again_by_the_next_run(garden, choice, ollama):
    ollama.script("construct", *[Reply("?")] * 3)
    process(garden, choice)

    assert process(garden, choice).refined == 1
    assert garden.notes.detail(1).failure is None


def test_a_server_that_fails_every_prompt_fails_no_note(garden, choice, ollama):
    broken = Reply(status=500, error="model requires more system memory")
    ollama.script("construct", broken)
    ollama.script("probe", broken)

    with pytest.raises(ModelUnavailableError, match="more system memory"):
        process(garden, choice)

    assert garden.vault.status().failed == 0


def test_keywords_that_the_note_lacks_are_dropped(garden, choice, ollama):
    reply = described("Mina grows tomato seedlings.", ["Tomato", "tomato", "Mina", "submarine"])
    ollama.script("construct", reply)

    process(garden, choice, limit=1)

    assert note(garden, 1).keywords == ("Tomato",)


def test_a_link_needs_a_reason_that_is_in_both_notes(garden, choice, ollama):
    ollama.script("link", Reply({"1": {"both_about": "mildew", "relation": "updates"}}))

    report = process(garden, choice, limit=3)

    assert (report.links, report.evolved) == (0, 0)
    assert links_of(garden, 3)[1].origin == "similarity"


@pytest.mark.parametrize(
    "rewrite",
    [
        "Mildew came after heavy rain.",
        "The balcony tomato seedlings sit in small clay pots.",
        "Balcony tomato seedlings in small clay pots caught mildew after heavy rain in Lisbon.",
    ],
    ids=["forgets", "gains nothing", "invents"],
)
def test_a_poor_evolution_is_refused(garden, choice, ollama, rewrite):
    process(garden, choice, limit=2)
    before = note(garden, 1)
    ollama.script("evolve", Reply({"note": rewrite}))

    report = process(garden, choice, limit=1)

    assert (report.refined, report.links, report.evolved) == (1, 1, 0)
    assert note(garden, 1) == before


def test_an_unreadable_evolution_does_not_cost_the_new_note(garden, choice, ollama):
    ollama.script("evolve", Reply("?"), Reply("?"))

    report = process(garden, choice, limit=3)

    assert (report.refined, report.evolved) == (3, 0)
    assert note(garden, 3).state is NoteState.REFINED
