import pytest

from amem_desktop.sources.files import document


def record(prompt, time="10:00", answer=None, **fields):
    reply = {"safeHtmlItem": [{"html": answer}]} if answer else {}
    stamp = f"2026-03-04T{time}:00.123Z"
    return {"header": "Gemini Apps", "title": f"Prompted {prompt}", "time": stamp} | reply | fields


def cell(body, product="Gemini Apps"):
    return (
        f'<div class="outer-cell mdl-cell"><div class="header-cell"><p>{product}<br></p></div>'
        f'<div class="content-cell">{body}</div><div class="content-cell">Products:</div></div>'
    )


def grouped(result):
    return [[turn.text for turn in each.turns] for each in result.conversations]


def test_prompts_are_grouped_by_their_link_or_else_by_pauses(read):
    link = {"details": [{"url": "https://gemini.google.com/app/abc123"}]}
    records = [
        record("linked 2", "20:00", **link),
        record("later", "12:00"),
        record("soon after", "10:20"),
        record("linked 1", "10:10", **link),
        record("first"),
    ]
    result = read(records)
    assert grouped(result) == [["first", "soon after"], ["linked 1", "linked 2"], ["later"]]
    assert result.conversations[1].key == "gemini:abc123"


def test_an_answer_keeps_its_lists_code_and_escaped_tags(read):
    answer = (
        "<p>Use <code>&lt;b&gt;</code> &amp;amp; go:</p>\n<ul>\n<li><p>one</p></li></ul>"
        "<pre><code>if a:\n    b</code></pre><table><tr><td>x</td><td>y</td></tr></table>"
    )
    assert read([record("Q", answer=answer)]).texts[1] == (
        "Use <b> &amp; go:\n\n- one\n\n```\nif a:\n    b\n```\n\nx | y"
    )


def test_other_products_are_not_prompts_even_with_the_same_verb(read, refusal):
    search = record("", header="검색", title="날씨 항목을 검색함")
    gemini = record("", header="Gemini 앱", title="매실청 항목을 검색함")
    assert read([search, gemini]).texts == ["매실청"]
    assert "another Google product" in refusal([search])


def test_another_language_is_named_as_the_cause(read, refusal):
    german = record("", answer="<p>Ja</p>", title="Eingegebener Prompt: Hallo")
    assert "English or Korean" in refusal([german])
    assert "English or Korean" in read([german, record("Hi")]).skipped[0].why


@pytest.mark.parametrize(
    ("stamp", "time"),
    [
        ("Mar 4, 2026, 7:00:05\u202fPM GMT+9", "2026-03-04T10:00:05Z"),
        ("Mar 4, 2026, 2:00:05 AM PST", "2026-03-04T10:00:05Z"),
        ("4 Mar 2026, 15:30:05 GMT+05:30", "2026-03-04T10:00:05Z"),
        ("2026. 3. 4. 오후 7시 0분 5초 KST", "2026-03-04T10:00:05Z"),
        ("Mar 4, 2026, 3:30:05 PM IST", "2026-03-04T15:30:05"),
    ],
)
def test_the_time_lies_between_prompt_and_answer(read, stamp, time):
    prompt = "Prompted\xa0Meet at<br>10:00:00?<br>Attached 1 file.<br>- <a href='a.png'>a.png</a>"
    result = read(cell(f"{prompt}<br>{stamp}<br><p>Yes,<br>Mar 9, 2026, 1:00:00 PM</p><br>"))
    assert result.texts == ["Meet at\n10:00:00?", "Yes,\nMar 9, 2026, 1:00:00 PM"]
    assert result.times == [time, time]


def test_the_page_and_the_json_are_the_same_chats(imported, monkeypatch):
    monkeypatch.setattr(document, "CHUNK_BYTES", 50)
    assert imported([record("Hi", answer="<p>Hello</p>")]) == {1: ["Hi", "Hello"]}
    page = cell("Prompted More<br>Mar 4, 2026, 10:05:00 AM UTC<br>") + cell(
        "Prompted Hi<br>Mar 4, 2026, 7:00:00 PM KST<br><p>Hello</p>"
    )
    assert imported(page) == {1: ["More"]}


def test_the_takeout_product_named_gemini_has_no_chats(refusal, zipped):
    export = zipped({"Takeout/Gemini/gemini_gems_data.html": "<div></div>"})
    assert "holds no conversation logs" in refusal(export)


def test_a_page_that_opens_with_a_long_style_sheet(read):
    head = f"<html><title>My Activity</title><style>{'a{top:0}' * 30_000}</style>"
    assert read(head + cell("Prompted Hi<br>Mar 4, 2026, 10:05:00 AM UTC")).texts == ["Hi"]
