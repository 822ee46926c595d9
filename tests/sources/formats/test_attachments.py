"""Files that lie inside an export, or only look like a log."""

import pytest

STRAYS = {
    "README.md": "# About this export",
    "files/budget.csv": "item,cost\nrope,4\nbell,9",
    "files/survey.csv": "date,name,comment\n01/02/2025,Ann,fine",
    "files/play.txt": "Ann: not\nBen: mine",
}


@pytest.mark.parametrize(
    ("sample", "name"),
    [
        ("chatgpt_branches.json", "conversations.json"),
        ("telegram_result.json", "result.json"),
        ("discord_channel.json", "Hikers - routes [1300000000000000000].json"),
        ("gemini_MyActivity.json", "My Activity/Gemini Apps/MyActivity.json"),
        ("whatsapp_android_us.txt", "_chat.txt"),
        ("kakaotalk_android.txt", "KakaoTalkChats.txt"),
    ],
)
def test_strays_in_an_export_are_one_line_of_the_report(
    read, fill, samples, zipped, tmp_path, sample, name
):
    export = STRAYS | {name: (samples / sample).read_bytes()}
    files = {f"Takeout/{path}": content for path, content in export.items()}
    for content in (zipped(files), fill(tmp_path / "unpacked", files)):
        result = read(content)
        assert (result.turns, result.questions) == (read(samples / sample).turns, [])
        [skip] = result.skipped
        assert skip.where.endswith("README.md (and 3 more)")


def test_a_table_beside_an_export_is_read(read, fill, samples, tmp_path):
    files = {
        "export/conversations.json": (samples / "chatgpt_branches.json").read_bytes(),
        "chat.csv": "speaker,text\nAnn,mine",
        "result.json": {"score": 1},
    }
    assert "mine" in read(fill(tmp_path, files)).texts


def test_a_privacy_portal_download_has_tables_outside_its_inner_zip(read, samples, zipped):
    chats = {"User Online Activity/Conversations.zip": (samples / "chatgpt_split.zip").read_bytes()}
    result = read(zipped(STRAYS | chats))
    assert (len(result.turns), result.questions) == (8, [])


def test_a_readme_is_a_note_only_alone_or_among_notes(read, zipped):
    assert read(zipped({"README.md": "About.", "a.txt": "Ann: a\nBen: b"})).texts == ["a", "b"]
    assert read(zipped({"README.md": "About.", "a.md": "Note."})).texts == ["About.", "Note."]
    assert read("About.", "README.md").texts == ["About."]


def test_a_ruined_shard_is_not_taken_for_an_attachment(read, samples, zipped):
    sound = (samples / "chatgpt_branches.json").read_bytes()
    export = zipped({"conversations-000.json": sound, "conversations-001.json": b"\0" * 99})
    assert "binary" in read(export).skipped[0].why


def test_a_data_table_among_notes_raises_no_question(read, zipped):
    result = read(zipped({"Bell.md": "Rope.", "data/budget.csv": STRAYS["files/budget.csv"]}))
    assert (result.texts, result.questions, len(result.skipped)) == (["Rope."], [], 1)


def test_an_open_question_does_not_hold_back_other_files(read, zipped):
    result = read(zipped({"a.txt": "3/4/25, 10:00 - Ann: when?", "b.txt": "Ann: a\nBen: b"}), "z")
    assert ([each.where for each in result.questions], result.texts) == (["z/a.txt"], ["a", "b"])
