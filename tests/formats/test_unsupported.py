import json

import pytest

MESSAGE = {"role": "user", "content": "Hi"}


@pytest.mark.parametrize(
    ("sample", "product"),
    [
        ("1759647600000.conversation.json", "LM Studio"),
        ("claude_ai_blocks.zip", "Claude.ai"),
        ("claude_code_session.jsonl", "Claude Code"),
        ("codex_rollout.jsonl", "Codex"),
        ("discord_channel.json", "Discord"),
        ("gemini_MyActivity.json", "Gemini"),
        ("gemini_takeout_ko.zip", "Gemini"),
        ("kakaotalk_android.txt", "KakaoTalk"),
        ("kakaotalk_ios.txt", "KakaoTalk"),
        ("kakaotalk_mac.csv", "KakaoTalk"),
        ("kakaotalk_windows.txt", "KakaoTalk"),
        ("kakaotalk_windows_cp949.txt", "KakaoTalk"),
        ("openwebui_tree.json", "Open WebUI"),
        ("sharegpt.json", "ShareGPT"),
        ("slack_export.zip", "Slack"),
        ("telegram_result.json", "Telegram"),
    ],
)
def test_samples_are_refused_by_name_of_product(refusal, samples, sample, product):
    assert product in refusal((samples / sample).read_bytes(), "renamed")


@pytest.mark.parametrize(
    ("content", "product"),
    [
        ({"messages": [MESSAGE], "history": {"messages": {}}}, "Open WebUI"),
        ([{"conversations": [MESSAGE]}], "ShareGPT"),
        ('{"record_type": "state"}\n' + json.dumps({"type": "message"} | MESSAGE), "Codex"),
        ("WEBVTT\n\n00:01.000 --> 00:02.000\nAnn: a\nBen: b\nAnn: c", "subtitle"),
    ],
)
def test_look_alikes_are_not_misread(refusal, content, product):
    assert product in refusal(content)
