import json

import pytest

from amem_desktop.sources.files import json_batches


def post(number, text, kind="Default", **fields):
    author = {"name": "ann_7", "nickname": "Ann"}
    return {"id": str(number), "type": kind, "content": text, "author": author} | fields


def channel(*posts, number="2"):
    names = {"guild": {"id": "1", "name": "Hikers"}, "channel": {"id": number, "name": "routes"}}
    return names | {"messages": list(posts)}


def test_discord_kinds_nicknames_and_forwards(read):
    posts = [
        post(1, "", "GuildMemberJoin"),
        post(2, "Boosted the server.", "8"),
        post(3, "Poll ended", "46"),
        post(4, "Rolled 6 for @Unknown", "20"),
        post(5, "", forwardedMessage={"content": "Passed on"}),
    ]
    result = read(channel(*posts))
    assert result.said == [
        ("Ann", "Rolled 6 for @Unknown"),
        ("Ann", "[Forwarded from someone else]\nPassed on"),
    ]
    assert result.conversations[0].title == "Hikers #routes"


def test_discord_parts_are_one_conversation_in_order(imported, zipped):
    parts = {
        "r [part 10].json": channel(post(100, "c")),
        "r.json": channel(post(9, "a")),
        "other.json": channel(post(7, "elsewhere"), number="3"),
        "r [part 2].json": channel(post(20, "b")),
    }
    assert imported(zipped(parts)) == {1: ["a", "b", "c"], 2: ["elsewhere"]}
    assert imported(channel(post(100, "c"), post(101, "c"))) == {1: ["c"]}


def said(number, text, date="2021-10-31T02:30:00", **fields):
    return {"id": number, "type": "message", "date": date, "from": "Noor", "text": text} | fields


def chat(number, *messages):
    return {"name": f"Chat {number}", "id": number, "messages": list(messages)}


def test_telegram_keeps_the_files_order_when_the_clock_goes_back(read):
    messages = [said(1, "a"), said(2, "", photo="p.jpg"), said(3, "b", "2021-10-31T02:05:00")]
    result = read(chat(1, *messages))
    assert result.texts == ["a", "b"]
    assert result.times == ["2021-10-31T02:30:00", "2021-10-31T02:05:00"]


def test_a_whole_telegram_account_behind_a_long_list_of_contacts(read):
    account = {
        "contacts": {"list": [{"first_name": "A", "phone_number": "1"}] * 3000},
        "chats": {"list": [chat(1, said(1, "a")), chat(2), 7, chat(3, None, said(1, "b"))]},
        "left_chats": {"list": [chat(4, said(1, "c") | {"from": None})]},
    }
    result = read(account)
    assert [each.key for each in result.conversations] == [f"telegram:{n}" for n in (1, 3, 4)]
    assert result.said == [("Noor", "a"), ("Noor", "b"), ("Deleted Account", "c")]
    assert [skip.why for skip in result.skipped] == [
        "it has no visible message with text",
        "one of its messages is not a JSON object",
    ]


def test_a_long_telegram_chat_comes_in_parts_of_one_conversation(read, imported, monkeypatch):
    monkeypatch.setattr(json_batches, "BATCH_ITEMS", 2)
    messages = [said(n, str(n)) for n in range(5)]
    assert [len(part.turns) for part in read(chat(1, *messages)).conversations] == [2, 2, 1]
    assert imported(chat(1, *messages[:3])) == {1: ["0", "1", "2"]}
    assert imported({"chats": {"list": [chat(1, *messages)]}}) == {1: ["3", "4"]}


@pytest.mark.parametrize("missing", [5, 30])
def test_a_cut_export_keeps_its_whole_messages(read, zipped, missing):
    cut = json.dumps(chat(1, said(1, "whole"), said(2, "cut")))[:-missing]
    result = read(zipped({"cut.json": cut, "sound.json": chat(2, said(1, "sound"))}), "z.zip")
    assert result.texts == ["whole", "sound"]
    assert [skip.where for skip in result.skipped] == ["the rest of z.zip/cut.json"]


def test_telegrams_html_export_is_refused_with_the_remedy(refusal):
    page = '<html><title>Exported Data</title><body><div class="page_wrap">'
    assert "as JSON" in refusal(page, "messages.html")


@pytest.mark.parametrize(
    ("text", "fields", "shown"),
    [
        (
            "Look",
            {"forwardedMessage": {"content": "I resign.", "author": {"name": "Dana"}}},
            "Look\n\n[Forwarded from Dana]\nI resign.",
        ),
        (
            "",
            {"embeds": [{"title": "Build", "fields": [{"name": "Step", "value": "lint"}]}]},
            "Build\nStep: lint",
        ),
        (
            "",
            {"embeds": [{"author": {"name": "Dana"}, "description": "I resign."}]},
            "[Quoted from Dana]\nI resign.",
        ),
        ("https://a.example", {"embeds": [{"url": "https://a.example", "title": "A page"}]}, None),
    ],
)
def test_discord_words_outside_the_content(read, text, fields, shown):
    result = read(channel(post(1, text, **fields)))
    assert (result.texts, result.skipped) == ([shown or text], [])


def plain(text):
    return {"type": "plain", "text": text}


@pytest.mark.parametrize(
    ("text", "fields", "shown"),
    [
        ("I resign.", {"forwarded_from": "Dana"}, "[Forwarded from Dana]\nI resign."),
        ("I resign.", {"forwarded_from": None}, "[Forwarded from someone else]\nI resign."),
        (
            [{"type": "blockquote", "text": "I resign."}, "\nShe said."],
            {},
            "> I resign.\nShe said.",
        ),
        (
            ["See ", {"type": "text_link", "text": "this", "href": "https://a.example"}],
            {},
            "See this\n\nthis (https://a.example)",
        ),
        (
            "",
            {"poll": {"question": "Where?", "answers": [{"text": "Lake", "voters": 2}]}},
            "[Poll]\nWhere?\n- Lake",
        ),
        (
            "",
            {"todo_list": {"title": "Pack", "answers": [{"text": [plain("Tent")], "id": 1}]}},
            "[Checklist]\nPack\n- Tent",
        ),
        ("", {"place_name": "Kiln", "address": "2 Elm St"}, "Kiln\n\n2 Elm St"),
    ],
)
def test_telegram_words_outside_the_text(read, text, fields, shown):
    result = read(chat(1, said(1, text, **fields)))
    assert (result.texts, result.skipped) == ([shown], [])


def test_a_rich_telegram_message_gives_all_its_blocks(read):
    run = {
        "type": "concat",
        "text": [plain("Go"), plain(" "), {"type": "bold", "text": plain("now")}],
    }
    blocks = [
        {"type": "heading", "level": 1, "text": plain("Launch")},
        {"type": "list", "kind": "bullet", "items": [{"text": run}]},
        {"type": "table", "rows": [{"cells": [{"align": "left", "text": plain("May")}]}]},
    ]
    assert read(chat(1, said(1, "", rich_message={"blocks": blocks}))).texts == [
        "Launch\nGo now\nMay"
    ]
