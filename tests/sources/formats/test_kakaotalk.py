import pytest

KOREAN = "모임 님과 카카오톡 대화\n저장한 날짜 : 2025-03-10 21:14:07\n\n"
ENGLISH = "Choir with KakaoTalk Chats\nDate Saved : 2025-03-10 21:14:07\n\n"
RULE = "--------------- 2025년 3월 8일 토요일 ---------------\n"


@pytest.mark.parametrize("header", [KOREAN, ENGLISH])
@pytest.mark.parametrize(
    "layout",
    [
        RULE + "[{}] [오후 3:40] {}",
        RULE + "[{}] [15:40] {}",
        "--------------- Saturday, March 8, 2025 ---------------\n[{}] [3:40 PM] {}",
        "2025년 3월 8일 15:40\n2025년 3월 8일 15:40, {} : {}",
        "March 8, 2025, 3:40 PM\nMarch 8, 2025, 3:40 PM, {} : {}",
        "3:40 PM, March 8, 2025\n3:40 PM, March 8, 2025, {} : {}",
        "Saturday, March 8, 2025\nMar 8, 2025 at 15:40, {} : {}",
        "Saturday, March 8, 2025\nMar 8, 2025, 3:40\u202fPM, {} : {}",
        "2025년 3월 8일 토요일\n2025. 3. 8. 15:40, {} : {}",
        "2025.\xa03.\xa08.\xa0오후\xa03:40,\xa0{}\xa0:\xa0{}",
    ],
)
def test_layouts(read, header, layout):
    said = ("[운영] 솔/2구역, 서울", "비율은 3 : 1, [오후 2:00] 까지")
    result = read(header + layout.format(*said))
    assert (result.said, result.times, result.skipped) == ([said], ["2025-03-08T15:40:00"], [])
    assert result.conversations[0].title in ("모임", "Choir")


@pytest.mark.parametrize(
    "notice",
    [
        "솔님이 봄님, 달님을 초대했습니다.",
        "솔님이 들어왔습니다.",
        "솔님을 내보냈습니다.",
        "메시지가 삭제되었습니다.",
        "Bo joined this chatroom.",
        "Sol invited Bo and Cy.",
        "[Sol] [15:41] 사진",
        "[Sol] [15:41] 사진 3장",
        "[Sol] [15:41] Photo",
    ],
)
def test_windows_notices_and_placeholders_are_not_glued_on(read, notice):
    assert read(f"{KOREAN}{RULE}[Sol] [15:40] 안녕\n{notice}\n").texts == ["안녕"]


@pytest.mark.parametrize(
    "line",
    ["솔님이 나갔습니다. 왜일까요?", "The train left.", "2025년 3월 8일 15:00, 봄 : 붙여넣기"],
)
def test_windows_lines_that_only_resemble_something_else(read, line):
    assert read(f"{KOREAN}{RULE}[Sol] [15:40] 사진 보세요\n{line}").texts == [
        f"사진 보세요\n{line}"
    ]


@pytest.mark.parametrize(
    "line",
    [
        "2025년 4월 12일 토요일",
        "2025년 4월 12일 오후 2:00, 정문 앞",
        "오후 2:00, 봄 : 네",
        "[봄] [15:00] 네",
    ],
)
def test_phone_lines_that_only_resemble_something_else(read, line):
    first, second = (f"2025년 3월 8일 15:4{n}, you : " for n in (0, 1))
    result = read(f"{KOREAN}{first}일정\n\n{line}\n{second}끝")
    assert result.said == [("you", f"일정\n\n{line}"), ("you", "끝")]


def test_lines_that_belong_to_no_message_are_reported(read):
    result = read(f"{KOREAN}{RULE}잘린 줄\n[Sol] [15:40] 안녕")
    assert [skip.where for skip in result.skipped] == ["log.txt, “잘린 줄”"]


def test_mac_notices_and_the_room_in_the_file_name(read):
    rows = [
        "Date,User,Message",
        '2025-06-02 10:00:00,"Bo","Bo joined this chatroom."',
        '2025-06-02 10:00:01,"Bo","Bo invited Cy."',
        ',,"메시지가 삭제되었습니다."',
        '2025-06-02 10:00:02,"솔","솔님이 나갔습니다."',
        '2025-06-02 10:00:03,"Bo","Cy left."',
    ]
    result = read("\n".join(rows), "KakaoTalk_Chat_책_모임_2025-06-03-09-00-00.csv")
    assert (result.said, result.skipped, result.questions) == ([("Bo", "Cy left.")], [], [])
    assert result.conversations[0].title == "책_모임"


def test_a_mac_table_that_was_rearranged_still_loses_its_notices(read):
    table = "message,seen,user,date\n솔님이 들어왔습니다.,1,솔,2025-06-02\n안녕,1,솔,2025-06-02"
    assert read(table, "a.csv").said == [("솔", "안녕")]


def test_a_room_is_known_by_its_messages_and_not_by_its_name(imported):
    log = f"{RULE}[솔] [15:40] 네\n[솔] [15:40] 네\n"
    assert imported(KOREAN + log) == {1: ["네", "네"]}
    assert imported(f"{ENGLISH}{log}[봄] [15:41] 좋아요") == {1: ["좋아요"]}
    assert imported(f"{KOREAN}{RULE}[달] [09:00] 다른 방") == {2: ["다른 방"]}
