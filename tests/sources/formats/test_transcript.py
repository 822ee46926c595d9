import pytest


def test_unlabelled_lines_continue_the_turn(read, samples):
    result = read(samples / "transcript.txt")
    [conversation] = result.conversations
    assert (conversation.format, conversation.key) == ("transcript", None)
    assert conversation.title == "transcript"
    assert result.said == [
        ("Mira Holt", "Shall we fix the fair date?"),
        (
            "윤가을",
            "10월 셋째 주가 좋아요.\nhttps://example.org/fair has the floor plan\n"
            "10:30 is when the doors open",
        ),
        ("Mira Holt", "One worry: the hall has no ramp.\nI will ask the caretaker."),
        ("윤가을", "경사로는 빌릴 수 있어요."),
    ]


@pytest.mark.parametrize(
    "rest",
    [
        "Note: bring tape",
        "One worry: the ramp",
        "tent: the green one",
        "Packing List:\n- tape",
        "시간: 오후 2:00",
        "Here is what I told them about it: nothing",
        "```\nHost: example.org\n```",
    ],
)
def test_labels_that_are_not_speakers(read, rest):
    assert read(f"Ann: Hi\n{rest}\nBen: Bye").said == [("Ann", f"Hi\n{rest}"), ("Ben", "Bye")]


@pytest.mark.parametrize(
    "layout",
    ["{}: {}", "{}:\n{}\n", "{} : {}", "{}:\t{}", "{}：{}", "**{}:** {}", "**{}**: {}",
     "[00:01:02] {}: {}", "{} (10:30): {}", "\x1b[1;32m{}:\x1b[0m {}"],
)  # fmt: skip
def test_label_layouts(read, layout):
    said = [("Dr. van Dijk", "Hi"), ("Speaker 2", "Hello"), ("Dr. van Dijk", "Bye")]
    assert read("\n".join(layout.format(*turn) for turn in said)).said == said


def test_lower_case_handles(read):
    said = [("ann", "hi"), ("ben_7", "yo"), ("ann", "bye")]
    assert read("\n".join(map(": ".join, said))).said == said


def test_roles_and_headings_in_an_assistant_chat(read):
    result = read("System: Be brief.\nHuman: Trip?\nAI: Two ways.\nTrain: slow\nBus: cheap")
    assert [(turn.speaker, turn.role, turn.text) for turn in result.turns] == [
        ("Human", "user", "Trip?"),
        ("AI", "assistant", "Two ways.\nTrain: slow\nBus: cheap"),
    ]


def test_claude_is_an_assistant_only_opposite_a_user(read):
    assert [turn.role for turn in read("User: a\nClaude: b").turns] == ["user", "assistant"]
    assert [turn.role for turn in read("Marie: a\nClaude: b").turns] == [None, None]


def test_lines_before_the_first_speaker_are_reported(read):
    result = read("Fair planning\nDate: 3 May\n\nAnn: a\nBen: b\nAnn: c", "fair.txt")
    assert result.texts == ["a", "b", "c"]
    assert [skip.where for skip in result.skipped] == ["fair.txt, 2 lines at the start"]


def test_quoted_json_does_not_hide_a_transcript(read):
    assert read('User: Parse these\n{"a": 1}\n{"a": 2}\nAssistant: Done').texts[1] == "Done"


@pytest.mark.parametrize(
    "text",
    [
        "A page of prose.\nIt goes on.\nRemember: nobody speaks here.\nThe end.",
        "From: ann@example.org\nTo: ben@example.org\nSubject: Figs\n\nThey are ripe.",
        "host: example.org\nport: 80\nuser: root",
        "jobs:\n  kind: a\n  size: 1\n  kind: b\n  size: 2",
        "INFO: started\nERROR: stopped\nINFO: started",
        "<html>\nAnn: a\nBen: b\n</html>",
    ],
)
def test_other_text_is_not_a_transcript(refusal, text):
    assert "not a recognised format" in refusal(text)
