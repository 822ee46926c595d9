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
