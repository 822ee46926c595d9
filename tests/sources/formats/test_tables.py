import pytest

from amem_desktop.sources.formats import parts
from amem_desktop.sources.records import ColumnQuestion, ColumnRole, DateOrder, DateQuestion

TEXT, SPEAKER, TIME, CONVERSATION = ColumnRole
SAID = [("Zoë", "Figs, ripe"), ("Ben", "007")]
ROWS = '2025-03-18 19:41,Zoë,"Figs, ripe"\n2025-03-18 19:42,Ben,007\n'
TABLE = "time,speaker,text\n" + ROWS


def test_a_table_first_says_how_its_columns_were_taken(read):
    rows = (("2025-03-18 19:41", *SAID[0]), ("2025-03-18 19:42", *SAID[1]))
    columns = {TIME: "time", SPEAKER: "speaker", TEXT: "text"}
    assert read(TABLE).questions == [
        ColumnQuestion("log.txt", ("time", "speaker", "text"), rows, columns, unsure=False)
    ]


@pytest.mark.parametrize(
    "table",
    [
        TABLE.encode("cp1252"),
        "Sent At (UTC),Sender_Name,MESSAGE BODY\n" + ROWS,
        ("날짜,보낸 사람,내용\n" + ROWS).encode("utf-16"),
        "Garden chat,,\nExported: today\n\n" + TABLE.replace("\n", "\n,,\n"),
        "sep=;\ntime;speaker;text\n2025-03-18 19:41;Zoë;Figs, ripe\n2025-03-18 19:42;Ben;007",
        "text\tid\tname\tdate\nFigs, ripe\t1\tZoë\t2025-03-18 19:41\n007\t2\tBen\t2025-03-18 19:42",
        'time, speaker, text\n2025-03-18 19:41, Zoë, "Figs, ripe"\n2025-03-18 19:42, Ben, 007',
        TABLE.replace('"', ""),
        TABLE.replace("\n2025-03-18 19:42", "\ntime,speaker,text\n2025-03-18 19:42"),
        "date,time,speaker,text\n" + ROWS.replace("18 19", "18,19"),
        "logged,speaker,text\n" + ROWS,
    ],
)
def test_tables_as_people_save_them(read, table):
    result = read(table)
    assert (result.said, result.skipped) == (SAID, [])
    assert result.times == ["2025-03-18T19:41:00", "2025-03-18T19:42:00"]


@pytest.mark.parametrize(
    ("cell", "time"),
    [
        ("18/03/2025 7:41 PM", "2025-03-18T19:41:00"),
        ("Tue, 18 Mar 2025 19:41:00 +0900", "2025-03-18T19:41:00+09:00"),
        ("March 18th, 2025 at 7pm", "2025-03-18T19:00:00"),
        ("18-Mar-25", "2025-03-18"),
        ("2025년 3월 18일 (화) 오전 12시 5분", "2025-03-18T00:05:00"),
        ("2025-03-18T19:41:00.250-05:00", "2025-03-18T19:41:00.25-05:00"),
        ("1742326860000", "2025-03-18T19:41:00Z"),
        ("20250318194100", "2025-03-18T19:41:00"),
        ("45734.75", "2025-03-18T18:00:00"),
    ],
)
def test_date_forms(read, cell, time):
    assert read(f'time,speaker,text\n"{cell}",Ann,hi').times == [time]


def test_ambiguous_dates_are_asked_about_even_when_the_newest_row_may_be_first(read):
    table = "time,speaker,text\n02/03/2025,Ann,a\n03/02/2025,Ben,b\n"
    asked = read(table)
    assert [type(each) for each in asked.questions] == [ColumnQuestion, DateQuestion]
    assert asked.turns == []
    assert read(table, date_order=DateOrder.DAY_FIRST).times == ["2025-03-02", "2025-02-03"]


def test_unknown_headings_give_a_guess_and_no_turns_until_it_is_confirmed(read):
    table = "wann,wer,was\n" + ROWS.replace("007", "Gut so")
    asked = read(table, "a.csv")
    [question] = asked.questions
    assert (question.unsure, asked.turns) == (True, [])
    assert question.columns == {TIME: "wann", SPEAKER: "wer", TEXT: "was"}
    answered = read(table, "a.csv", columns=question.columns)
    assert (answered.texts, answered.questions[0].unsure) == (["Figs, ripe", "Gut so"], False)


def test_a_table_without_a_header_has_numbered_columns(read):
    assert read(ROWS, "a.csv").questions[0].headings == ("1", "2", "3")
    assert read(ROWS, "a.csv", columns={TEXT: "3", SPEAKER: "2"}).said == SAID


@pytest.mark.parametrize("header", ["speaker,text,message", "wer,text,id"])
def test_a_doubtful_text_or_speaker_is_asked_about(read, header):
    assert read(f"{header}\nAnn,hi,yo\n").questions[0].unsure


def test_answers_override_the_guess(read, refusal):
    result = read(TABLE, columns={TEXT: "SPEAKER", SPEAKER: "", TIME: ""})
    assert (result.said[0], result.times[0]) == (("Unknown", "Zoë"), None)
    assert refusal(TABLE, columns={TEXT: "body"}) == (
        "Cannot import log.txt: it has no column “body”, only time, speaker, text."
    )


def test_a_header_alone_is_no_success(refusal):
    assert "holds no turns" in refusal("time,speaker,text\n")


def test_bad_rows_cost_only_themselves(read):
    rows = [
        '"Open,Ann,2025-01-01',
        ",Ben,",
        '"Hi" she said,Cy,soon',
        "a,b,c,d",
        '"ok",Di,2025-01-02',
    ]
    result = read("text,speaker,time\n" + "\n".join(rows), "t.csv")
    assert result.said == [("Ann", '"Open'), ("Cy", '"Hi" she said'), ("Di", "ok")]
    assert [skip.where for skip in result.skipped] == [f"t.csv, line {n}" for n in (3, 4, 5)]


def test_a_cell_beyond_pythons_default_limit(read):
    text = "word\n" * 60_000 + "end"
    assert read(f'speaker,text\nAnn,"{text}"\nBen,b').texts == [text, "b"]


def test_roles_are_kept_and_system_prompts_are_not(read):
    result = read("role,name,content\nsystem,,Be brief\nuser,Ann,Hi\nassistant,,Hello\ntool,,raw")
    assert [(turn.speaker, turn.role) for turn in result.turns] == [
        ("Ann", "user"),
        ("Assistant", "assistant"),
    ]


@pytest.mark.parametrize("buffer", [700, 10**6])
def test_interleaved_conversations_and_a_longer_table(imported, monkeypatch, buffer):
    monkeypatch.setattr(parts, "BUFFER_CHARACTERS", buffer)
    table = "room,speaker,text\nA,Ann,hi\nB,Ann,hi\nA,Ann,hi\nB,Cy,b\nA,Ann,hi\n"
    assert imported(table) == {1: ["hi"] * 3, 2: ["hi", "b"]}
    assert imported(table + "A,Ann,hi\nB,Cy,new\n", "renamed.csv") == {1: ["hi"], 2: ["new"]}


def test_a_table_with_the_newest_row_first(imported):
    rows = [f"2025-01-0{n},Ann,{n}\n" for n in (4, 3, 2, 1)]
    assert imported("time,speaker,text\n" + "".join(rows[1:])) == {1: ["1", "2", "3"]}
    assert imported("time,speaker,text\n" + "".join(rows)) == {1: ["4"]}


@pytest.mark.parametrize(
    "rows",
    [
        ["A,09:05,AI,4", "A,09:05,Human,3", "A,09:00,AI,2", "A,09:00,Human,1"],
        ["A,09:00,AI,2", "A,09:00,Human,1"],
        ["A,09:01,Ben,2", "A,09:00,Ann,1"],
        ["A,09:00,Ben,2", "A,09:00,Ann,1", "B,08:01,Ben,4", "B,08:00,Ann,3"],
        ["A,09:00,Human,1", "A,09:00,AI,2"],
        ["A,09:00,AI,1", "A,09:00,Human,2", "B,08:00,Ann,3", "B,08:01,Ben,4"],
    ],
)
def test_a_short_chat_is_turned_round_if_its_newest_row_is_first(read, rows):
    table = "".join(f"{row}\n".replace(",", ",2026-03-18T", 1) for row in rows)
    assert read(f"Conversation,Time,Author,Message\n{table}").texts == list("1234")[: len(rows)]


def test_a_further_column_of_prose_is_reported(read):
    table = "speaker,text,mood,answer\nAnn,hi,very glad,Good to see you again\n"
    [skip] = read(table, columns={TEXT: "text"}).skipped
    assert "“answer”" in skip.why
