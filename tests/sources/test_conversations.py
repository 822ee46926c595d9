from amem_desktop.library.records import Conversation
from tests.support.samples import GARDEN, import_files, write_log


def test_a_conversation_follows_its_turns_through_imports_and_undo(engine, tmp_path):
    import_files(engine, write_log(tmp_path / "log.jsonl", GARDEN))
    first, last = "2025-03-01T09:00:00", "2025-03-05T09:00:00"
    garden = Conversation(1, "Garden", "log.jsonl", ("Mina", "Theo"), first, last, 5, False)
    assert engine.conversations.listed() == [garden]

    import_files(engine, write_log(tmp_path / "log.jsonl", [*GARDEN, ("Ada", "May I come?")]))
    [grown] = engine.conversations.listed()
    assert (grown.people, grown.turns) == (("Ada", "Mina", "Theo"), 6)
    assert grown.last_time == "2025-03-06T09:00:00"

    engine.history.undo()
    assert engine.conversations.listed() == [garden]
    engine.history.undo()
    assert engine.conversations.listed() == []
    [undone] = engine.conversations.listed(with_undone=True)
    assert (undone.title, undone.undone) == ("Garden", True)


def test_a_conversation_without_times_has_none(engine, tmp_path):
    (tmp_path / "chat.txt").write_text("Mina: The kiln is hot.\nTheo: Good.\nMina: Come over.\n")
    import_files(engine, tmp_path / "chat.txt")

    [chat] = engine.conversations.listed()

    assert (chat.people, chat.first_time, chat.last_time) == (("Mina", "Theo"), None, None)
