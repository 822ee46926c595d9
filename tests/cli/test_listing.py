from amem_desktop.notes.records import Citation, Note, NoteEdit
from amem_desktop.notes.saving import save_notes
from amem_desktop.vault.changes import Actor, Cause, ChangeKind


def test_conversations_and_notes_are_listed(garden, amem):
    garden.edits.edit(2, NoteEdit(given_title="Violin lessons"))
    garden.edits.merge([2, 4])
    garden.edits.archive([1])
    typed = garden.notes.create("Buy clay.", title="Errands").id
    said = Citation(2, "Bach sonata"), Citation(4, "December in Busan")
    fact = Note(typed + 1, "Theo's recital is in December.", section="plans", citations=said)
    with garden._vault.transaction() as transaction:
        save_notes(transaction, Cause(ChangeKind.WORKSPACE, Actor.MODEL, "Added"), [fact])
    mildew = garden.notes.briefs([3])[0].title
    assert [each.id for each in garden.notes.outlines(2, 1)] == [3]
    garden.close()

    [listed] = amem("conversations", "--json")
    assert listed["conversations"] == [
        {"number": 1, "title": "Garden", "source": "log.jsonl", "turns": 5}
        | {"people": ["Mina", "Theo"], "topics": [], "pinned": False}
        | {"first_time": "2025-03-01T09:00:00", "last_time": "2025-03-05T09:00:00"}
    ]
    assert amem("conversations") == (
        "#1  Garden (5 turns · Mina, Theo · 2025-03-01 to 2025-03-05 · log.jsonl)\n"
    )
    [read] = amem("read", "Garden", "--start", "5", "--json")
    thanks = {"turn_id": "t5", "speaker": "Mina", "time": "2025-03-05T09:00:00"}
    assert read == {"number": 1, "turns": [thanks | {"text": "Thanks, Theo!"}]}
    assert amem("read", "#1", "--start", "5") == "Mina · 2025-03-05 09:00\n    Thanks, Theo!\n\n"
    facts = [{"text": fact.content, "turn_id": "t4", "current": True}]
    assert amem("notes", "--json")[0]["notes"] == [
        {"note_id": 2, "title": "Violin lessons", "turn_ids": ["t2", "t4"], "facts": facts},
        {"note_id": 3, "title": mildew, "turn_ids": ["t3"], "facts": []},
        {"note_id": typed, "title": "Errands", "turn_ids": [], "facts": []},
    ]
    assert amem("notes").startswith(f"#2  Violin lessons (2 turns)\n    - {fact.content}\n#3  ")
