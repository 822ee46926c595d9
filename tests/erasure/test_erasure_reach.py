"""What an erasure takes besides turns and notes, what it spares, and what stays out afterwards."""

import json

import pytest

from amem_desktop.episodes.records import EpisodeImport
from amem_desktop.erasure.records import Erasure
from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.notes.records import NoteEdit, Relation
from amem_desktop.service import maintenance
from amem_desktop.sources.previews import ImportOptions
from tests.support.episodes import WON, add_episodes, trajectory, write_lines
from tests.support.leaks import tables_with
from tests.support.log_samples import SAMPLES
from tests.support.samples import (
    GARDEN,
    add_turns,
    import_files,
    links_of,
    note,
    process,
    rerank,
    write_log,
)

SECRET = "The balcony tomato seedlings in clay pots caught clubroot from the compost."
CLINIC = [("Ada", "My diagnosis is zygomycosis."), ("Ben", "Oh no."), ("Ada", "It is curable.")]


def holding(engine, word):
    return tables_with(engine._vault.database, word)


def texts(engine):
    with engine._vault.read() as session:
        return session.column("SELECT text FROM live_turns ORDER BY id")


@pytest.mark.parametrize(
    ("change", "kept"),
    [
        (lambda text: f"{text}\n\nBook the hall.", "{}\n\nBook the hall."),
        (lambda text: text.replace("slow", "very slow"), GARDEN[1][1].replace("slow", "very slow")),
        (lambda text: text.replace("compost.", "compost, so phone Ravi."), "{} so phone Ravi."),
        (lambda text: text.replace("clubroot", "clubrot"), "{}"),
        (lambda text: "\n\n".join(reversed(text.split("\n\n"))), "{}"),
        (lambda text: "All of it is in the past now.", "All of it is in the past now."),
    ],
    ids=["added", "changed", "continued", "respelt", "moved", "rewritten"],
)
def test_an_edit_made_after_a_merge_is_kept(engine, erase, tmp_path, change, kept):
    add_turns(engine, tmp_path, [GARDEN[1], ("Theo", SECRET), ("Theo", "The kiln is hot tonight.")])
    engine.edits.merge([1, 2])
    engine.edits.edit(1, NoteEdit(change(note(engine, 1).content)))
    engine.edits.tag([1], "mine")
    engine.edits.link(1, 3, Relation.CAUSES, "Both are on Sunday.")

    engine = erase(engine, phrases=("clubroot from",))

    assert note(engine, 1).content == kept.format(GARDEN[1][1])
    assert ("mine" in note(engine, 1).tags, note(engine, 1).turn_ids) == (True, (1,))
    assert links_of(engine, 1)[3].reason == "Both are on Sunday."
    assert holding(engine, "clubro") == holding(engine, "seedlings") == []


@pytest.mark.parametrize(
    ("edit", "kept"), [("{} Ask the neighbour.", "{} Ask the neighbour."), ("In the shade.",) * 2]
)
def test_an_edit_to_an_evolved_context_is_kept(engine, erase, choice, tmp_path, edit, kept):
    add_turns(
        engine, tmp_path, [("Mina", "Why do the balcony tomato seedlings in clay pots wilt?")]
    )
    process(engine, choice)
    before = note(engine, 1).context
    engine.notes.create(SECRET)
    process(engine, choice)
    assert "clubroot" in note(engine, 1).context
    engine.edits.edit(1, NoteEdit(context=edit.format(note(engine, 1).context)))

    engine = erase(engine, note_ids=(2,))

    assert (note(engine, 1).context, holding(engine, "clubroot")) == (kept.format(before), [])


def test_searches_for_it_go_and_others_stay(garden, erase, tmp_path):
    add_turns(garden, tmp_path, [*CLINIC, ("Ada", "진단명은 털곰팡이증이래.")], "Clinic")
    for query in ("zygomycosis treatment", "my diagnosis", "털곰팡이증 치료", "violin teacher"):
        rerank(garden, query)

    engine = erase(garden, conversation_ids=(2,))

    assert [each.text for each in engine.relevance.matrix(9, None).queries] == ["violin teacher"]


def test_words_that_are_only_in_a_search_can_be_erased(garden, erase):
    rerank(garden, "how to leave my job")
    with pytest.raises(InvalidRequestError, match="at least 3 letters"):
        garden.erasure.preview(Erasure(phrases=(" a ",)))

    engine = erase(garden, phrases=("Leave my job",))

    assert (holding(engine, "leave my job"), engine.vault.status().turns) == ([], 5)


def test_a_speakers_name_leaves_the_title_and_the_next_import_doubles_nothing(
    engine, erase, tmp_path
):
    said = [("Noor Quimbyson", "I am moving away."), ("Ada", "Good luck.")]
    path = tmp_path / "noor_quimbyson.jsonl"
    import_files(engine, write_log(path, said, "Chat with Noor Quimbyson"))

    engine = erase(engine, speakers=("Noor Quimbyson",))

    assert holding(engine, "quimbyson") == []
    assert engine.conversations.listed()[0].title == "Chat with (erased)"
    receipt = import_files(
        engine, write_log(path, [*said, ("Ada", "Bye.")], "Chat with Noor Quimbyson")
    )
    assert (receipt.added, receipt.duplicates, receipt.skipped[0].count) == (1, 1, 1)
    assert (texts(engine), engine.vault.status().conversations) == (["Good luck.", "Bye."], 1)


def test_a_title_made_of_an_erased_turn_goes_and_others_stay(engine, erase, tmp_path):
    chat = [{"role": "user", "content": SECRET}, {"role": "assistant", "content": SECRET[:40]}]
    import_files(engine, write_lines(tmp_path / "chat.jsonl", {"messages": chat}))
    add_turns(engine, tmp_path, [("Mina", "It is ready.")], "Compost")

    engine = erase(engine, phrases=("clubroot",))

    assert [each.title for each in engine.conversations.listed()] == ["Compost", "(erased)"]
    assert import_files(engine, tmp_path / "chat.jsonl").added == 0


@pytest.mark.parametrize("name", ["claude_code_session.jsonl", "codex_rollout.jsonl"])
def test_a_logs_episodes_go_with_its_conversation_and_stay_out(engine, erase, tmp_path, name):
    import_files(engine, SAMPLES / name)
    add_episodes(engine, tmp_path, WON)
    assert engine.episodes.import_files([str(SAMPLES / name)], EpisodeImport(), Task()).added

    engine = erase(engine, conversation_ids=(1,))

    assert [each.id for each in engine.episodes.briefs()] == [WON["id"]]
    again = engine.episodes.import_files([str(SAMPLES / name)], EpisodeImport(), Task())
    assert (again.added, "that you erased" in again.skipped[0].why) == (0, True)
    lifting = EpisodeImport(include_erased=True)
    assert engine.episodes.import_files([str(SAMPLES / name)], lifting, Task()).added


def test_an_erased_conversation_stays_out_though_it_grew_until_the_user_lifts_that(
    engine, erase, open_engine, vault, tmp_path
):
    early = engine.vault.back_up()
    add_turns(engine, tmp_path, CLINIC, "Clinic")
    erase(engine, conversation_ids=(1,)).close()
    maintenance.restore(vault, early.name, Task())
    engine, grown = open_engine(), [*CLINIC, ("Ben", "How are you now?")]
    path = write_log(tmp_path / "later.jsonl", grown, "Clinic")

    preview = engine.imports.preview([str(path)], ImportOptions(), Task())
    receipt = import_files(engine, path)

    assert (preview.conversations, preview.erased_turns) == ((), 4)
    assert (receipt.added, [each.count for each in receipt.skipped]) == (0, [4])
    assert import_files(engine, path, options=ImportOptions(include_erased=True)).added == 4
    assert import_files(engine, path).skipped == ()


def test_a_chat_that_only_opens_alike_is_not_taken_for_the_erased_one(engine, erase, tmp_path):
    def chat(*said):
        roles = ("user", "assistant") * 2
        return {"messages": [{"role": r, "content": t} for r, t in zip(roles, said, strict=True)]}

    erased, other = (chat("Hi", "Hello!", f"What is {x}?", f"{x} is rare.") for x in ("Mu", "Nu"))
    import_files(engine, write_lines(tmp_path / "chats.jsonl", erased))
    engine = erase(engine, conversation_ids=(1,))

    import_files(engine, write_lines(tmp_path / "chats.jsonl", erased, other))

    assert texts(engine) == [each["content"] for each in other["messages"]]


@pytest.mark.parametrize("whole", [True, False])
def test_it_stays_out_of_an_export_made_in_another_time_zone(engine, erase, tmp_path, whole):
    said = [*GARDEN[:3], *CLINIC]
    import_files(engine, whatsapp(tmp_path, "Ben", said))
    engine = erase(engine, **{"conversation_ids": (1,)} if whole else {"phrases": ("zygomycosis",)})

    import_files(engine, whatsapp(tmp_path, "Ben", said, hour=18))

    assert "zygomycosis" not in json.dumps(texts(engine))
    assert len(texts(engine)) == (0 if whole else 5)


@pytest.mark.parametrize("kind", ["note", "message"])
def test_it_stays_out_though_it_was_edited_at_its_source(engine, erase, tmp_path, kind):
    def export(text):
        if kind == "note":
            (path := tmp_path / "Health.md").write_text(text)
            return path
        said = enumerate([text, "Oh no."])
        about = {"type": "message", "date": "2025-04-02T20:00:00", "from": "Ada"}
        chat = {"name": "Ben", "id": 7, "messages": [about | {"id": n, "text": t} for n, t in said]}
        return write_lines(tmp_path / "result.json", chat)

    import_files(engine, export("It is zygomycosis."))
    engine = erase(
        engine, **{"conversation_ids": (1,)} if kind == "note" else {"phrases": ("zygomycosis",)}
    )

    import_files(engine, export("It is zygomycosis, they say."))

    assert texts(engine) == ["Oh no."] * (kind == "message")


def test_a_long_chat_stays_out_of_an_export_that_begins_later(engine, erase, tmp_path):
    def export(days):
        lines = [f"{day}/03/2025, 10:00 - Ada: Report {day} is ready\n" for day in days]
        (path := tmp_path / "WhatsApp Chat with Ben.txt").write_text("".join(lines))
        return path

    import_files(engine, export(range(13, 24)))
    engine = erase(engine, conversation_ids=(1,))

    import_files(engine, export(range(20, 27)))

    assert not {f"Report {day} is ready" for day in range(13, 24)} & set(texts(engine))


def whatsapp(folder, name, said, hour=10):
    lines = [f"25/03/2025, {hour}:0{n} - {who}: {text}\n" for n, (who, text) in enumerate(said)]
    (path := folder / f"WhatsApp Chat with {name}.txt").write_text("".join(lines))
    return path


def test_a_chat_that_began_with_the_same_greeting_at_the_same_time_is_imported(
    engine, erase, tmp_path
):
    greeting = "Ada", "Happy new year!"
    import_files(engine, whatsapp(tmp_path, "Ben", [greeting, *CLINIC]))
    engine = erase(engine, conversation_ids=(1,))

    import_files(engine, whatsapp(tmp_path, "Mina", [greeting, *GARDEN]))

    assert texts(engine)[-5:] == [text for _, text in GARDEN]


def test_an_erased_speaker_stays_out_of_an_export_from_another_time_zone(engine, erase, tmp_path):
    said = [("Ben", "Good morning."), ("Ben", "I have news."), *GARDEN]
    import_files(engine, whatsapp(tmp_path, "Ben", said))
    engine = erase(engine, speakers=("Ben",))

    import_files(engine, whatsapp(tmp_path, "Ben", [*said, ("Mina", "Bye now.")], hour=18))

    assert texts(engine) == [*(text for _, text in GARDEN), "Bye now."]
    assert holding(engine, "with ben") == []


def test_short_words_are_erased_as_words_and_never_from_ids(engine, erase, tmp_path):
    said = {"1": "PIN은 4821이야", "4821": "Nothing here.", "3": "Order 148210 came."}
    rows = ({"conversation": "C", "id": i, "speaker": "A", "text": t} for i, t in said.items())
    import_files(engine, write_lines(tmp_path / "log.jsonl", *rows))
    typed = engine.notes.create("Ann's annual plan (v1.2) is 4821이야")

    engine = erase(engine, phrases=("4821", "ann", "(v1.2)"))

    assert texts(engine) == ["Nothing here.", "Order 148210 came."]
    assert note(engine, typed.id).content == "(erased)'s annual plan (erased) is (erased)이야"


def test_another_run_of_the_same_task_is_neither_erased_nor_kept_out(engine, erase, tmp_path):
    runs = [
        trajectory(7, 1, ("reset", "A room."), (act, "Done.")) for act in ("kick", "lift", "pry")
    ]
    add_episodes(engine, tmp_path, *runs[:2])

    engine = erase(engine, records=(("episode", 1),))
    add_episodes(engine, tmp_path, *runs)

    stored = [engine.episodes.get(each.number) for each in engine.episodes.briefs()]
    assert [each.steps[1].action for each in stored] == ["pry", "lift"]


def test_an_erased_markdown_note_stays_out_under_another_name(engine, erase, tmp_path):
    (path := tmp_path / "Health.md").write_text(SECRET)
    import_files(engine, path)
    engine = erase(engine, phrases=("clubroot",))

    assert import_files(engine, path.rename(tmp_path / "Plants.md")).added == 0
