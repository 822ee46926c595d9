import io
import json
import zipfile

import pytest
from PIL import Image

from amem_desktop.jobs.task import Task
from amem_desktop.sources.attachments import extracting
from amem_desktop.sources.formats.reading import read_logs
from amem_desktop.sources.records import LoggedConversation
from tests.support.leaks import places_with
from tests.support.pictures import ASSET, chatgpt_export, kiln_export, pointer, screenshot
from tests.support.samples import configure, export, import_files, turns_of, wait_for
from tests.support.scripted_ollama import Reply

DOT = screenshot(size=(8, 8))
DESCRIBED = {
    "message": {"role": "assistant", "content": "A white square. It"},
    "done_reason": "length",
}
KEY = "ghp_" + "R8kT2mQx9LwZ4vB7nC1dF6hJ3sP5yA0eUgXi"


def stored(vault):
    return sorted(path.read_bytes() for path in (vault / "attachments").glob("*"))


def attached(engine):
    return engine.attachments.of_turns([turn.id for turn in turns_of(engine)])


def with_text_file(folder, text):
    upload = {"attachments": [{"id": ASSET, "name": "glaze.txt"}]}
    messages = [("user", ["Check this recipe"], upload), ("assistant", ["It looks sound."])]
    return chatgpt_export(folder / "export.zip", messages, {f"{ASSET}.dat": text})


def found_in(path):
    chats = (each for each in read_logs(path, Task()) if isinstance(each, LoggedConversation))
    return [(t.text, [file.found for file in t.files]) for chat in chats for t in chat.turns]


def test_words_that_only_a_screenshot_has_are_found(amem, tmp_path):
    amem("import", kiln_export(tmp_path))

    for word in ("thermocouple", "냉각수"):
        first = amem("search", word, "--json")[0]["hits"][0]
        assert first["turn_id"].startswith("m0/")
        assert first["text"] == "[Text in panel.png]\nThermocouple fault\n냉각수 온도를 확인하세요"


def test_what_was_read_follows_its_turn_and_is_no_part_of_the_log(engine, vault, tmp_path):
    path = with_text_file(tmp_path, "Feldspar 40, whiting 20")
    assert import_files(engine, path).files == 1
    engine.attachments.read_all(Task())
    engine.attachments.read_all(Task())
    engine.drafts.finish(Task())

    again = import_files(engine, path)

    assert [turn.text for turn in turns_of(engine)] == [
        "Check this recipe",
        "[Text in glaze.txt]\nFeldspar 40, whiting 20",
        "It looks sound.",
    ]
    assert (again.added, again.files, len(stored(vault))) == (0, 0, 1)
    assert export(engine, "turns", tmp_path / "turns.jsonl") == 2
    assert "Feldspar" not in (tmp_path / "turns.jsonl").read_text()
    assert engine.vault.check() == []


def test_undo_takes_back_what_was_read_too(engine, tmp_path):
    import_files(engine, with_text_file(tmp_path, "Feldspar 40"))
    engine.attachments.read_all(Task())

    engine.history.undo()
    assert engine.conversations.turns_with(1, "feldspar") == []
    engine.history.redo()
    assert len(engine.conversations.turns_with(1, "feldspar")) == 1


def test_files_are_read_in_the_background_and_a_damaged_one_holds_up_none(engine, tmp_path, choice):
    uploads = [{"id": "file-a1", "name": "scan.pdf"}, {"id": "file-b2", "name": "torn.pdf"}]
    files = {"file-a1.dat": screenshot("Invoice for cobalt", kind="PDF"), "file-b2.dat": b"%PDF-1"}
    messages = [("user", ["Two papers"], {"attachments": uploads[::-1]})]
    engine.subscribe(choice, lambda _: None)

    import_files(engine, chatgpt_export(tmp_path / "export.zip", messages, files))

    wait_for(lambda: not engine.attachments.status().unread)
    assert [t.text for t in turns_of(engine)][1:] == ["[Text in scan.pdf]\nInvoice for cobalt"]


def test_without_tesseract_pictures_wait_and_the_user_is_told(engine, tmp_path, monkeypatch):
    monkeypatch.setattr(extracting, "tesseract", lambda: None)
    import_files(engine, kiln_export(tmp_path, DOT))

    status = engine.attachments.read_all(Task())

    assert (status.unread, status.why) == (1, extracting.NO_TESSERACT)


def test_a_picture_is_stored_once_and_is_a_turn_only_if_the_export_has_it(engine, vault, tmp_path):
    made = pointer("file_00c0ffee", metadata={"dalle": {"gen_id": "x"}})
    messages = [
        ("user", [pointer()]),
        ("user", [pointer("file-gone")]),
        ("tool", [pointer()]),
        ("tool", [made]),
    ]
    files = {f"{ASSET}-dot.png": DOT, "user-1/file_00c0ffee-cat.png": DOT}

    import_files(engine, chatgpt_export(tmp_path / "export.zip", messages, files))

    assert [(t.source_id, t.role) for t in turns_of(engine)] == [
        ("m0", "user"),
        ("m3", "assistant"),
    ]
    assert stored(vault) == [DOT]
    assert [Image.open(io.BytesIO(each.jpeg)).size for each in attached(engine)] == [(8, 8)] * 2


def test_turns_that_were_imported_bare_get_their_pictures(engine, tmp_path):
    path = kiln_export(tmp_path, DOT)
    zipfile.ZipFile(path).extract("conversations.json", tmp_path / "bare")
    import_files(engine, tmp_path / "bare")

    receipt = import_files(engine, path)

    assert (receipt.added, receipt.files) == (0, 1)
    assert [each.attachment.name for each in attached(engine)] == ["panel.png"]


@pytest.mark.parametrize("why", ["million pixels", "25 MB", "kind that is read"])
def test_a_file_past_the_limits_is_left_out_and_reported(engine, vault, tmp_path, why):
    Image.new("1", (8000, 8000)).save(huge := io.BytesIO(), "PNG")
    content = {"million pixels": huge.getvalue(), "25 MB": DOT + bytes(25_000_000)}.get(why, b"<p>")

    receipt = import_files(engine, kiln_export(tmp_path, content))

    assert (receipt.added, stored(vault)) == (2, [])
    assert why in receipt.skipped[0].why


def test_a_note_shows_only_files_inside_what_was_imported(tmp_path):
    notes = tmp_path / "notes"
    for path in ("outside.png", "notes/img/a b.png", "notes/far/c.png", "notes/far/d.png"):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(DOT)
    (notes / "link.png").symlink_to(tmp_path / "outside.png")
    text = (
        "# Kiln\n![](img/a%20b.png) ![[C.png|200]] ![](img/d.png) ![](../outside.png) "
        f"![]({tmp_path}/outside.png) ![](link.png) `![[d.png]]`"
    )
    (notes / "Kiln.md").write_text(text)

    assert found_in(notes) == [(text, ["notes/img/a b.png", "notes/far/c.png"])]
    assert found_in(notes / "Kiln.md") == [(text, ["./img/a b.png"])]


TELEGRAM = {"type": "message", "id": 1, "from": "Mina", "date": "2025-03-01T09:00:00", "text": ""}
DISCORD = {"id": "1", "author": {"name": "Mina"}, "attachments": [{"url": "media\\dot.png"}]}
MESSENGER = {"sender_name": "Mina", "timestamp_ms": 1, "photos": [{"uri": "media/dot.png"}]}
SIGNAL = {"date": "2025-03-01T09:00:00", "sender": "Mina", "body": "", "reactions": []}
LOGS = {
    "result.json": {"id": 7, "type": "personal_chat", "name": "Mina"}
    | {"messages": [TELEGRAM | {"photo": "media/dot.png"}]},
    "channel.json": {"guild": {}, "channel": {"id": "7"}, "messages": [DISCORD]},
    "message_1.json": {"thread_path": "inbox/mina_1", "messages": [MESSENGER]},
    "data.json": SIGNAL | {"attachments": [{"path": "media/dot.png"}]},
    "_chat.txt": "[25/03/2025, 09:00:00] Mina: \u200e<attached: dot.png>\n",
    "WhatsApp Chat with Mina.txt": "25/03/2025, 09:00 - Mina: dot.png (file attached)\n",
}


@pytest.mark.parametrize("name", LOGS)
def test_a_messenger_brings_its_pictures(engine, vault, tmp_path, name):
    (tmp_path / "chat" / "media").mkdir(parents=True)
    (tmp_path / "chat" / "media" / "dot.png").write_bytes(DOT)
    log = LOGS[name]
    (tmp_path / "chat" / name).write_text(log if isinstance(log, str) else json.dumps(log))

    import_files(engine, tmp_path / "chat")

    assert [(t.speaker, t.text) for t in turns_of(engine)] == [("Mina", "[Attachment: dot.png]")]
    assert stored(vault) == [DOT]


def test_exports_carry_the_files(engine, other, tmp_path):
    import_files(engine, kiln_export(tmp_path, DOT))
    export(engine, "archive", tmp_path / "vault.zip")
    export(engine, "markdown", tmp_path / "pages")

    import_files(other, tmp_path / "vault.zip")

    [copy] = (tmp_path / "pages" / "Attachments").iterdir()
    assert attached(other) == attached(engine)
    assert copy.read_bytes() == DOT
    assert f"![[{copy.name}]]" in (tmp_path / "pages/Conversations/Kiln error.md").read_text()


def test_a_file_that_shows_a_secret_is_in_no_masked_export(engine, tmp_path):
    import_files(engine, with_text_file(tmp_path, f"token = {KEY}"))
    engine.attachments.read_all(Task())

    export(engine, "archive", tmp_path / "vault.zip", secrets="mask")
    export(engine, "markdown", tmp_path / "pages", secrets="mask")

    archive = zipfile.ZipFile(tmp_path / "vault.zip")
    pages = (path.read_bytes() for path in (tmp_path / "pages").rglob("*.*"))
    assert not any(
        KEY.encode() in each for each in (*map(archive.read, archive.namelist()), *pages)
    )


@pytest.mark.parametrize("phrase", ["Feldspar", "this recipe", "glaze.txt"])
def test_a_file_is_erased_with_its_turn_and_stays_out(engine, erase, vault, tmp_path, phrase):
    path = with_text_file(tmp_path, "Feldspar 40, whiting 20")
    import_files(engine, path)
    engine.attachments.read_all(Task())
    export(engine, "markdown", tmp_path / "pages")
    engine.vault.back_up()

    engine = erase(engine, phrases=(phrase,))
    import_files(engine, path)

    assert [turn.text for turn in turns_of(engine)] == ["It looks sound."]
    assert (stored(vault), list((tmp_path / "pages/Attachments").iterdir())) == ([], [])
    assert not places_with(vault, "whiting")
    assert engine.vault.check() == []


def test_only_a_local_model_that_sees_describes_a_picture(engine, tmp_path, ollama, choice):
    import_files(engine, kiln_export(tmp_path, DOT))
    seeing = {"capabilities": ["completion", "vision"]}
    ollama.models = [{"name": "far:cloud", **seeing}, {"name": "a", "capabilities": ["tools"]}]
    assert engine.attachments.describe_all(choice, Task()) == 0

    ollama.models += [{"name": "eyes", **seeing}]
    configure(engine, describes_pictures=False)
    assert engine.attachments.describe_all(choice, Task()) == 0

    configure(engine, describes_pictures=True)
    ollama.script("describe", Reply(body=json.dumps(DESCRIBED)))
    assert [engine.attachments.describe_all(choice, Task()) for _ in range(2)] == [1, 0]
    assert turns_of(engine)[1].text == "[Description of panel.png, by eyes]\nA white square."
    assert [request["model"] for request in ollama.requests] == ["eyes"]
