"""Small invented conversations (model-written) and helpers to put them in a vault."""

import json
import time
from dataclasses import replace
from datetime import date, timedelta

from amem_desktop.jobs.task import Task
from amem_desktop.notes import note_store
from amem_desktop.search.records import Rerank
from amem_desktop.sources.previews import ImportOptions
from amem_desktop.vault.export_records import ExportFormat, Secrets
from amem_desktop.vault.settings import ModelChoice

# The third turn continues the first, and the fourth the second.
GARDEN = [
    ("Mina", "The balcony tomato seedlings sit in small clay pots."),
    ("Theo", "My violin teacher assigned a slow Bach sonata."),
    ("Mina", "The balcony tomato seedlings in clay pots caught mildew after heavy rain."),
    ("Theo", "The violin teacher moved the slow Bach sonata recital to December in Busan."),
    ("Mina", "Thanks, Theo!"),
]
KILN = [
    ("Mina", "Hi Theo!"),
    ("Theo", "Hello! How is the pottery kiln?"),
    ("Mina", "I ordered a pottery kiln from Hanul Ceramics yesterday. My kiln budget is $900."),
    ("Theo", "That pottery kiln sounds lovely. Where will the kiln stand?"),
    ("Mina", "In the garage, beside the pottery wheel."),
    ("Theo", "Great, good luck!"),
]
# A WhatsApp export of 3 April or of 4 March.
AMBIGUOUS_CHAT = (
    "03/04/2025, 19:41 - Mina: The kiln reached cone six tonight\n"
    "03/04/2025, 19:43 - Theo: Bring the celadon bowls on Sunday\n"
)


def write_log(path, turns, conversation="Garden"):
    """Turns a day apart, so that each is a note of its own."""
    lines = [
        {
            "conversation": conversation,
            "id": f"t{number}",
            "speaker": speaker,
            "time": f"{date(2025, 2, 28) + timedelta(number)}T09:00:00",
            "text": text,
        }
        for number, (speaker, text) in enumerate(turns, 1)
    ]
    path.write_text("".join(f"{json.dumps(line)}\n" for line in lines), encoding="utf-8")
    return path


def import_files(engine, *paths, options=None, task=None):
    files = [str(path) for path in paths]
    return engine.imports.import_files(files, options or ImportOptions(), task or Task())


def export(engine, kind, path, note_ids=None, secrets="keep"):
    return engine.exports.write(
        ExportFormat(kind), str(path), note_ids, Secrets(secrets), Task()
    ).count


def add_turns(engine, folder, turns, conversation="Garden"):
    receipt = import_files(engine, write_log(folder / "log.jsonl", turns, conversation))
    engine.drafts.finish(Task())
    return receipt


def wait_for(condition, seconds=60):
    """It asks less and less often, or a costly condition would slow the work that it awaits."""
    deadline, pause = time.monotonic() + seconds, 0.01
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(pause := min(1.5 * pause, 0.1))
    return result


def process(engine, choice, limit=None):
    return engine.refinement.process(limit, choice, False, Task())


def note(engine, note_id):
    return engine.notes.detail(note_id).note


def links_of(engine, note_id):
    return {each.note.id: each.link for each in engine.notes.detail(note_id).neighbours}


def ask(engine, question, choice, follows=None, scope=None):
    gathered = engine.ask.gather(question, follows, choice, Task(), scope)
    return engine.ask.answer(gathered.id, choice, Task()) if gathered.awaits_model else gathered


def rerank(engine, query, how="earm", k=10, choice=None):
    return engine.search.rerank(query, k, Rerank(how), choice or ModelChoice(), Task())


def last_query(engine):
    return engine.relevance.matrix(1, None).queries[0]


def configure(engine, **changes):
    engine.vault.set_settings(replace(engine.vault.settings(), **changes))


def write_chat(path, turns, conversation="Chat", day=1, first=1):
    """Turns a minute apart, as in a live chat. They are added to the file."""
    with path.open("a", encoding="utf-8") as file:
        for number, (speaker, text) in enumerate(turns, first):
            time = f"2025-03-{day:02}T{9 + number // 60:02}:{number % 60:02}:00"
            turn = {"conversation": conversation, "id": f"t{number}", "speaker": speaker}
            file.write(json.dumps(turn | {"time": time, "text": text}) + "\n")
    return path


def add_chat(engine, folder, turns, conversation="Chat", day=1, first=1):
    import_files(
        engine, write_chat(folder / f"{conversation}.jsonl", turns, conversation, day, first)
    )
    engine.drafts.finish(Task())


def turns_of(engine, conversation=1):
    return engine.conversations.read(conversation, 0, None)


def notes_by_turn(engine, conversation=1):
    """Each turn's live notes, its main one first."""
    with engine._vault.read() as session:
        return note_store.of_turns(session, (turn.id for turn in turns_of(engine, conversation)))
