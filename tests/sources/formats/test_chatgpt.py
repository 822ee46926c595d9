import json

import pytest


def node(parent, *parts, role="assistant", **fields):
    content = {"content_type": "multimodal_text", "parts": list(parts)}
    return {"parent": parent, "message": {"author": {"role": role}, "content": content, **fields}}


def chat(*parts, id="c1", **fields):
    return {"id": id, "current_node": "a", "mapping": {"a": node(None, *parts, **fields)}}


def test_only_visible_messages_on_the_current_branch_are_turns(read, samples):
    result = read(samples / "chatgpt_branches.json")
    [conversation] = result.conversations
    assert (conversation.format, conversation.title) == ("chatgpt", "Balcony figs")
    assert conversation.key == "chatgpt:971fe3a1-ebdd-5a6e-9ca8-fe0a22e14ad4"
    assert result.said == [
        ("User", "Which fig survives winter on a Daejeon balcony?"),
        ("Assistant", "Pick a hardy cultivar and wrap the pot in burlap."),
        ("User", "이 화분 크기면 충분할까?"),
        ("Assistant", "두 해 정도는 충분합니다."),
    ]
    first = result.turns[0]
    assert (first.id[:8], first.time, first.role) == ("b0f110f4", "2025-09-14T01:20:00Z", "user")


def test_shards_are_read_and_side_files_passed_over(read, samples):
    result = read(samples / "chatgpt_split.zip")
    assert [len(each.turns) for each in result.conversations] == [2, 2, 4]
    assert result.conversations[1].title == "도서관 연체료 계산해 줘. 열이틀 늦었어."
    assert result.turns[5].time is None
    assert result.skipped == []


def test_privacy_portal_download_with_many_shards(read, zipped):
    shards = {f"conversations-{n:03}.json": [chat(f"text {n}", id=n)] for n in range(60)}
    result = read(zipped({"User Online Activity/Conversations.zip": zipped(shards)}))
    assert [each.key for each in result.conversations] == [f"chatgpt:{n}" for n in range(60)]


def test_uploads_are_not_conversations(read, zipped):
    export = {
        "conversations.json": [chat("mine")],
        "file-AbCdEfGhIjKlMnOpQrStUv-interview.txt": "Ann: not\nBen: mine",
        "dalle-generations/cat.webp": b"\0\1\2",
    }
    result = read(zipped(export))
    assert (result.texts, result.skipped) == (["mine"], [])


@pytest.mark.parametrize("current", [None, "gone", ["a"]])
def test_newest_leaf_stands_in_for_a_bad_current_node(read, current):
    mapping = {
        "q": node(None, "question", create_time=10),
        "new": node("q", "new", create_time=30),
        "old": node("q", "old", create_time=20),
    }
    assert read([{"current_node": current, "mapping": mapping}]).texts == ["question", "new"]


def test_a_chain_longer_than_the_recursion_limit(read):
    mapping = {str(n): node(str(n - 1) if n else None, f"turn {n}") for n in range(3000)}
    assert read([{"mapping": mapping}]).texts == [f"turn {n}" for n in range(3000)]


def test_a_cycle_of_parents_ends(read):
    mapping = {"a": node("b", "second"), "b": node("a", "first")}
    assert read([{"current_node": "a", "mapping": mapping}]).texts == ["first", "second"]


def test_a_broken_chain_is_reported(read):
    mapping = {"a": node(None, "lost"), "c": node("b", "kept")}
    result = read([{"current_node": "c", "mapping": mapping}])
    assert result.texts == ["kept"]
    assert "earlier messages" in result.skipped[0].why


def test_voice_turns_keep_their_transcription(read):
    parts = [
        {"content_type": "audio_transcription", "text": "Said aloud."},
        {"content_type": "audio_asset_pointer", "asset_pointer": "sediment://x"},
    ]
    assert read([chat(*parts)]).texts == ["Said aloud."]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Figs.\ue200cite\ue202turn0search1\ue202turn0news2\ue201 Yes.", "Figs. Yes."),
        ('In \ue200entity\ue202["city","Mokpo",0]\ue201 now', "In Mokpo now"),
        ("In \ue200entity\ue202[broken\ue201now", "In now"),
        ("See \ue200url\ue202the map\ue202https://example.org\ue201.", "See the map."),
        ("Old【1†source】 style【4:0†a.pdf】, 【kept】", "Old style, 【kept】"),
        ("\ue203Stopped\ue204\ue200cite\ue202turn0", "Stopped"),
    ],
)
def test_markers(read, written, shown):
    assert read([chat(written)]).texts == [shown]


def test_bad_conversations_do_not_cost_the_others(read):
    empty = chat("hidden", metadata={"is_visually_hidden_from_conversation": True})
    result = read([{"title": "Bad", "mapping": None}, 7, empty, chat("good")], "c.json")
    assert result.texts == ["good"]
    assert [skip.where for skip in result.skipped] == [
        "c.json, item 1 (“Bad”)",
        "c.json, item 2",
        "c.json, item 3",
    ]


def test_one_conversation_alone_or_one_a_line(read):
    assert read(chat("alone")).texts == ["alone"]
    assert read(f"{json.dumps(chat('a'))}\n{json.dumps([chat('b')])}\n").texts == ["a", "b"]


def test_a_truncated_export_is_refused_even_inside_a_zip(refusal, zipped):
    cut = json.dumps([chat("whole"), chat("cut")])[:-30]
    assert refusal(cut, "c.json") == "Cannot import c.json: its JSON is cut short."
    export = zipped({"user.json": {"id": "u"}, "conversations.json": cut})
    assert refusal(export, "e.zip") == (
        "Cannot import e.zip/conversations.json: its JSON is cut short."
    )


def test_a_truncated_shard_among_sound_ones_is_reported(read, zipped):
    cut = json.dumps([chat("whole"), chat("cut")])[:-30]
    result = read(zipped({"0.json": cut, "1.json": [chat("sound")]}), "e.zip")
    assert result.texts == ["whole", "sound"]
    assert [skip.where for skip in result.skipped] == ["the rest of e.zip/0.json"]


@pytest.mark.parametrize(
    ("tool", "call", "text"),
    [
        ("create_textdoc", {"name": "Bed", "content": "Dig."}, "[Document: Bed]\nDig."),
        (
            "update_textdoc",
            {"updates": [{"pattern": ".*", "replacement": "Dig deep."}]},
            "[Edit to document]\nDig deep.",
        ),
        ("dictate", {"words": "Dig."}, '[Document]\n{"words": "Dig."}'),
        ("comment_textdoc", {"comments": [{"pattern": "Dig", "comment": "When?"}]}, "When?"),
    ],
)
def test_what_is_written_in_a_canvas(read, tool, call, text):
    as_part = chat(json.dumps(call), recipient=f"canmore.{tool}")
    code = {"content_type": "code", "text": json.dumps(call)}
    as_code = chat(recipient=f"canmore.{tool}", content=code)
    result = read([as_part, as_code])
    assert (result.said, result.skipped) == ([("Assistant", text)] * 2, [])


@pytest.mark.parametrize("encode", [json.dumps, dict])
def test_a_research_report_is_taken_once_from_its_widget(read, encode):
    report = node(None, "Plant garlic.\ue200cite\ue202turn0\ue201")["message"]
    metadata = {"chatgpt_sdk": {"widget_state": encode({"report_message": report})}}
    mapping = {
        "a": node(None, "Started", role="tool", metadata=metadata),
        "b": node("a", "", role="tool", metadata=metadata),
    }
    assert read([{"current_node": "b", "mapping": mapping}]).said == [
        ("Assistant", "Plant garlic.")
    ]
