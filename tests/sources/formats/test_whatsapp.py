import pytest

from amem_desktop.sources.formats import parts
from amem_desktop.sources.records import DateOrder, DateQuestion


def android(*entries):
    return "".join(f"18/03/2025, 10:{n:02} - {entry}\n" for n, entry in enumerate(entries))


def on_days(*dates):
    return "".join(f"{date}, 10:00 - Ann: hi\n" for date in dates)


@pytest.mark.parametrize(
    "stamp",
    [
        "3/18/25, 7:41\u202fPM - ",
        "18/03/2025, 7:41 pm - ",
        "18/3/25, 7:41 p.\xa0m. - ",
        "2025-03-18, 7:41 p.m. - ",
        "18.03.25 19:41 - ",
        "18/03/25 19.41 - ",
        "18.3.2025 19.41 - ",
        "١٨\u200f/٣\u200f/٢٠٢٥، ٧:٤١ م - ",
        "25/3/18 PM 7:41 - ",
        "2025. 3. 18. 오후 7:41 - ",
        "2025년 3월 18일 오후 7:41 - ",
        "[18.03.25, 19.41.00] ",
        "[2025. 3. 18. 오후 7:41:00] ",
        "[19:41, 18/03/2025] ",
    ],
)
def test_time_stamps(read, stamp):
    result = read(f"{stamp}Ann: hi\n")
    assert (result.said, result.times) == ([("Ann", "hi")], ["2025-03-18T19:41:00"])
    assert result.conversations[0].format == "whatsapp"


@pytest.mark.parametrize(
    ("dates", "first"),
    [
        (["3/4/25", "13/4/25"], "2025-04-03"),
        (["3/4/25", "3/14/25"], "2025-03-04"),
        (["3/4/25", "1/5/25"], "2025-04-03"),
        (["3/4/25", "4/1/25"], "2025-03-04"),
        (["4/4/25", "5/5/25"], "2025-04-04"),
        (["24/8/30", "24/8/31", "24/9/1"], "2024-08-30"),
    ],
)
def test_dates_that_settle_their_own_order_outweigh_the_answer(read, dates, first):
    for answer in (None, DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST):
        result = read(on_days(*dates), date_order=answer)
        assert (result.times[0], result.questions) == (f"{first}T10:00:00", [])


def test_an_open_order_is_asked_once_and_then_obeyed(read):
    log = on_days("3/3/25", "3/4/25", "3/5/25")
    asked = read(log)
    readings = {
        DateOrder.DAY_FIRST: "2025-04-03T10:00:00",
        DateOrder.MONTH_FIRST: "2025-03-04T10:00:00",
    }
    assert asked.questions == [DateQuestion("log.txt", "3/4/25, 10:00", readings)]
    assert asked.turns == []
    for order, time in readings.items():
        assert read(log, date_order=order).times[1] == time


def test_a_korean_chat_may_have_the_year_first(read):
    [question] = read("24/8/21 13:28 - 가을: 안녕\n").questions
    assert question.readings[DateOrder.YEAR_FIRST] == "2024-08-21T13:28:00"


def test_an_impossible_date_costs_only_its_time(read):
    result = read(on_days("13/4/25", "45/45/25"))
    assert result.times == ["2025-04-13T10:00:00", None]
    assert [skip.where for skip in result.skipped] == ["log.txt, line 2"]


@pytest.mark.parametrize(
    "entry",
    [
        "Ann: <Media omitted>",
        "Ann: <미디어 파일 제외됨>",
        "Ann: <Medien ausgeschlossen>",
        "Ann: IMG-20250318-WA0001.jpg (file attached)",
        "Ann: \u200eimage omitted",
        "Ann: plan.pdf • \u200e3 pages \u200edocument omitted",
        "Ann: This message was deleted",
        "Crew: Messages and calls are end-to-end encrypted. Nobody else can read them.",
        'Ann changed the subject from "Trip" to "Trip: 2025"',
        "Ann left\nand then: a second line",
    ],
)
def test_what_the_app_wrote_is_no_turn(read, entry):
    assert read(android(entry, "Ben: hi")).said == [("Ben", "hi")]


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ("~\u202fWes: hi", ("Wes", "hi")),
        ("Wes - Plumber: at 5 - or 6: ok?", ("Wes - Plumber", "at 5 - or 6: ok?")),
        ("\u202a+82 10-5550-0142\u202c: hi", ("+82 10-5550-0142", "hi")),
        ("Ann: IMG-1.jpg (file attached)\nThe view", ("Ann", "The view")),
        ("Ann: \u200e<attached: 1.jpg>\nThe view", ("Ann", "The view")),
        ("Ann: Fixed <This message was edited>", ("Ann", "Fixed")),
        ("Ann: Ben left", ("Ann", "Ben left")),
        ("Ann: Ben added you", ("Ann", "Ben added you")),
        ("Ann: <div>", ("Ann", "<div>")),
    ],
)
def test_names_and_captions(read, entry, said):
    assert read(android(entry)).said == [said]


def test_ios_notices_without_their_mark(read):
    entries = ["Ann: Ann created this group", "Crew: Ann Lee added you", "Ann: Ann added Ben"]
    log = "".join(f"[18/03/2025, 10:00:00] {each}\n" for each in [*entries, "Ben: I added you"])
    assert read(log).said == [("Ben", "I added you")]


def test_pasted_lines_stay_inside_their_message(read):
    pasted = "Look:\n[01/02/2024, 09:00:00] Cy: old"
    assert read(android(f"Ann: {pasted}")).texts == [pasted]
    ios = ["[18/03/2025, 10:00:00] Ben: hi", f"[18/03/2025, 10:01:00] Ann: {pasted}"]
    assert read("\r\n".join(ios)).texts == ["hi", pasted]


def test_the_title_comes_from_the_exports_name(read, zipped):
    ios = read(zipped({"_chat.txt": android("Ann: a")}), "WhatsApp Chat - Crew.zip")
    assert ios.conversations[0].title == "Crew"
    assert read(android("Ann: a"), "WhatsApp Chat with Ann.txt").conversations[0].title == "Ann"


@pytest.mark.parametrize("buffer", [1000, 10**6])
def test_a_newer_export_adds_only_what_is_new(imported, monkeypatch, buffer):
    monkeypatch.setattr(parts, "BUFFER_CHARACTERS", buffer)
    start = android("Ann: hi", "+1 555: yo")
    twice = "18/03/2025, 11:00 - Ann: ok\n"
    assert imported(start + twice * 4) == {1: ["hi", "yo", *["ok"] * 4]}
    newer = start.replace("+1 555", "Ben") + twice * 9
    assert imported(newer, "renamed.txt") == {1: ["ok"] * 5}


def test_chats_that_open_alike_stay_apart(imported, zipped):
    chats = {
        "a/_chat.txt": android("Me: Happy new year", "Ann: a"),
        "b/_chat.txt": android("Me: Happy new year", "Ben: b"),
        "c/_chat.txt": android("Cy: Happy new year", "Me: c"),
    }
    assert [texts[-1] for texts in imported(zipped(chats)).values()] == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("stamp", "clock"),
    [
        ("2025/3/18 凌晨12:10", "00:10"),
        ("2025/3/18 凌晨1:10", "01:10"),
        ("2025/3/18 清晨5:10", "05:10"),
        ("2025/3/18 中午11:40", "11:40"),
        ("2025/3/18 中午12:10", "12:10"),
        ("25/3/18 中午1:10", "13:10"),
        ("2025年3月18日 晚上8:30", "20:30"),
        ("2025. 3. 18. 밤 11:30", "23:30"),
        ("18.03.25, 8:30 abends", "20:30"),
        ("18.03.25, 1:30 nachts", "01:30"),
        ("18.03.2025 ÖS 3:30", "15:30"),
        ("18/3/25, 3:30 μ.μ.", "15:30"),
        ("18/3/25 3:30 de la tarde", "15:30"),
        ("18/03/2025, 9:30 da manhã", "09:30"),
        ("18/03/2025 à 09:30", "09:30"),
        ("18/03/2025 às 22:30", "22:30"),
        ("18/3/2025 a las 3:30 p. m.", "15:30"),
        ("18.03.25 um 09:30 Uhr", "09:30"),
        ("18.3.2025 klo 9.30", "09:30"),
        ("18.03.2025 г., 9:30 ч.", "09:30"),
        ("2025-03-18, 22 h 30", "22:30"),
        ("18/03/2025 nyt 22:30", "22:30"),
    ],
)
@pytest.mark.parametrize("layout", ["{} - Ann: hi\n", "[{}] Ann: hi\n"])
def test_periods_of_the_day_and_words_before_the_clock(read, layout, stamp, clock):
    result = read(layout.format(stamp))
    assert (result.said, result.times) == ([("Ann", "hi")], [f"2025-03-18T{clock}:00"])
    assert result.skipped == []


def test_an_unknown_period_of_the_day_costs_only_the_clock(read):
    typed = "hi\n18/03/2025 dentist 14:30 - bring the card"
    result = read(android(f"Ann: {typed}") + "18/03/2025 jioni 7:30 - Ben: yo\n")
    assert (result.said, result.times[1]) == ([("Ann", typed), ("Ben", "yo")], "2025-03-18")
    assert "date alone" in result.skipped[0].why


@pytest.mark.parametrize(
    "text",
    [
        "<媒體已略去>",
        "<省略影音内容>",
        "<メディアなし>",
        "<Médias omis>",
        "<Medya dahil edilmedi>",
        "<تم استبعاد الوسائط>",
        "imagen omitida",
        "IMG-20250318-WA0001.jpg (fichier joint)",
        "Diese Nachricht wurde gelöscht.",
        "Se eliminó este mensaje.",
        "此訊息已刪除",
        "你已删除这条消息。",
    ],
)
def test_placeholders_in_other_languages(read, text):
    result = read(android(f"Ann: {text}", "Ben: Oui <Ce message a été modifié>"))
    assert (result.said, result.skipped) == ([("Ben", "Oui")], [])


def test_a_colon_without_a_space(read):
    entries = ["Bob:Hi", "Bob:Note: at 9", "美玲：好", "Team:Dev: ok"]
    assert read(android(*entries)).said == [
        ("Bob", "Hi"),
        ("Bob", "Note: at 9"),
        ("美玲", "好"),
        ("Team:Dev", "ok"),
    ]


def test_a_poll_is_kept_and_an_unfamiliar_notice_is_counted(read):
    poll = "\u200ePOLL:\nWhere?\n\u200eOPTION: Lake (2 votes)"
    result = read(android(f"Ann: {poll}", "Ben left", "Ben poistui", "Cy poistui"))
    assert result.texts == [poll.replace("\u200e", "")]
    assert [(skip.where, skip.count) for skip in result.skipped] == [
        ("log.txt, line 5 (and 1 more)", 2)
    ]
