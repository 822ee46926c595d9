import pytest

USERS = [{"id": "U1", "name": "ann", "team_id": "T1", "profile": {"display_name": "Ann"}}]
CHANNELS = [{"id": "C1", "name": "점심"}, {"id": "C2", "name": "without-a-folder"}]


def message(text, second=0, **fields):
    stamp = f"17465544{second:02}.000100"
    return {"type": "message", "user": "U1", "ts": stamp, "text": text} | fields


def export(*days, channel="점심"):
    files = {f"{channel}/2025-05-{20 - n}.json": day for n, day in enumerate(days)}
    return files | {"users.json": USERS, "channels.json": [CHANNELS[0] | {"name": channel}]}


def test_days_are_joined_in_order_with_replies_under_their_thread(read, zipped):
    opening = message("thread", 1)
    late = [message("last", 8), message("reply", 9, thread_ts=opening["ts"])]
    notices = [message("joined", 3, subtype="channel_join")]
    result = read(zipped(export(late, notices, [], [opening, message("aside", 2)])))
    [channel] = result.conversations
    assert (channel.key, channel.title, result.skipped) == ("slack:C1", "#점심", [])
    assert result.texts == ["thread", "reply", "aside", "last"]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("<@U1> <@U9|bo> <#C1> <!here>", "@Ann @bo #점심 @here"),
        ("<https://a.example/?x=1&amp;y=2|plan>", "plan (https://a.example/?x=1&y=2)"),
        ("<https://a.example> <mailto:a@b.example|a@b.example>", "https://a.example a@b.example"),
        ("&lt;@U1&gt; &amp;lt;", "<@U1> &lt;"),
    ],
)
def test_markup(read, zipped, written, shown):
    assert read(zipped(export([message(written)]))).texts == [shown]


def test_bots_guests_broadcasts_and_records_without_a_time(read, zipped):
    attachments = [{"title": "Build", "text": "passed"}]
    day = [
        message("", 1, subtype="bot_message", user=None, username="CI", attachments=attachments),
        message("hi", 2, user="U7", user_profile={"real_name": "Guest"}),
        message("all", 3, subtype="thread_broadcast"),
        {"type": "message", "user": "U1", "text": "timeless"},
    ]
    files = export(day) | {"점심/canvas_in_the_conversation.json": [message("canvas")]}
    result = read(zipped(files))
    assert result.said == [
        ("CI", "Build\npassed"),
        ("Guest", "hi"),
        ("Ann", "all"),
        ("Ann", "timeless"),
    ]
    assert result.skipped == []


def test_direct_messages_in_an_unpacked_folder(read, fill, tmp_path):
    dms = [{"id": "D1", "members": ["U1", "U2"]}]
    files = {
        "top/users.json": USERS,
        "top/dms.json": dms,
        "top/D1/2025-05-06.json": [message("hi")],
    }
    [chat] = read(fill(tmp_path, files)).conversations
    assert (chat.key, chat.title) == ("slack:D1", "Ann, U2")


def test_a_renamed_channel_gets_only_its_new_messages(imported, zipped):
    assert imported(zipped(export([message("ok")]))) == {1: ["ok"]}
    later = export([message("ok", 5)], [message("ok")], channel="lunch")
    assert imported(zipped(later)) == {1: ["ok"]}


def test_a_day_alone_asks_for_the_whole_export(refusal):
    assert "users.json" in refusal([message("hi")], "2025-05-06.json")


def section(text):
    return {"type": "section", "text": {"type": "mrkdwn", "text": text}}


def rich(*elements, kind="rich_text_section"):
    return [{"type": "rich_text", "elements": [{"type": kind, "elements": list(elements)}]}]


WORD = {"type": "text", "text": "a <b> "}
SHARE = {"is_share": True, "author_name": "Dana", "text": "I resign."}
FORWARD = "[Forwarded from Dana]\nI resign."


@pytest.mark.parametrize(
    ("text", "fields", "shown"),
    [
        ("", {"attachments": [SHARE]}, FORWARD),
        (
            "Look",
            {"attachments": [SHARE | {"from_url": "https://x.example"}]},
            f"Look\n\n{FORWARD}",
        ),
        (
            "",
            {"attachments": [{"is_msg_unfurl": True, "author_id": "U1", "text": "Hi"}]},
            "[Forwarded from Ann]\nHi",
        ),
        (
            "",
            {
                "attachments": [
                    SHARE
                    | {
                        "text": "",
                        "message_blocks": [{"message": {"blocks": [section("I resign.")]}}],
                    }
                ]
            },
            FORWARD,
        ),
        ("Look", {"attachments": [{"from_url": "https://x.example", "text": "A page"}]}, "Look"),
        (
            "CI",
            {"attachments": [{"fields": [{"title": "Step", "value": "lint"}]}]},
            "CI\n\nStep: lint",
        ),
        ("", {"blocks": [section("Failed"), {"type": "divider"}]}, "Failed"),
        ("Alert", {"blocks": [section("Alert"), section("Disk full")]}, "Alert\nDisk full"),
        ("", {"blocks": [{"type": "section", "fields": [section("x")["text"]] * 2}]}, "x\nx"),
        ("", {"blocks": rich(WORD, {"type": "user", "user_id": "U1"})}, "a <b> @Ann"),
        ("", {"blocks": rich(WORD, kind="rich_text_quote")}, "> a <b>"),
        ("*a*", {"blocks": rich(WORD)}, "*a*"),
        ("", {"files": [{"title": "a.sql", "preview": "DROP x"}]}, "[Attachment: a.sql]\nDROP x"),
    ],
)
def test_words_outside_the_text(read, zipped, text, fields, shown):
    result = read(zipped(export([message(text, **fields)])))
    assert (result.said, result.skipped) == ([("Ann", shown)], [])
