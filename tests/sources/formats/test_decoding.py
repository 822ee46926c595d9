import unicodedata

import pytest

from amem_desktop.sources.files.decoding import decode, split_lines

KOREAN = [("차민결", "똠얌꿍 먹으러 가요"), ("노을찬", "일곱 시에 봬요")]
WESTERN = [("Zoë", "It’s a café – “naïve” and €5"), ("Jürgen", "Größe")]
RUSSIAN = [("Анна", "Привет, как твои дела сегодня?"), ("Борис", "Всё хорошо, спасибо большое.")]


def transcript(said, line_end="\n"):
    return "".join(f"{speaker}: {text}{line_end}" for speaker, text in said)


@pytest.mark.parametrize(
    ("said", "encoding"),
    [
        *((KOREAN, name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        (KOREAN, "cp949"),
        (WESTERN, "cp1252"),
        ([("Ann", "It’s fine"), ("Ben", "That’s good")], "cp1252"),
        (RUSSIAN, "cp1251"),
    ],
)
def test_encodings(read, said, encoding):
    assert read(transcript(said).encode(encoding)).said == said


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends(read, line_end):
    assert read(transcript(KOREAN, line_end)).said == KOREAN


def test_decomposed_hangul_is_composed_in_names_text_and_title(read):
    result = read(
        *(unicodedata.normalize("NFD", text) for text in (transcript(KOREAN), "회의.txt"))
    )
    assert (result.said, result.conversations[0].title) == (KOREAN, "회의")


def test_a_stray_byte_does_not_change_the_encoding(read):
    data = transcript(KOREAN).encode() + b"\xff"
    assert read(data).texts == ["똠얌꿍 먹으러 가요", "일곱 시에 봬요\n\ufffd"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "cp949"])
@pytest.mark.parametrize("repeats", [3, 5000])
def test_a_character_that_is_cut_in_two_does_not_change_the_encoding(encoding, repeats):
    text = "일곱 시에 봬요 " * repeats
    data = f"{text}네".encode(encoding)[:-1]
    assert "".join(decode([data])) == f"{text}\ufffd"


@pytest.mark.parametrize("encoding", ["utf-8", "cp949"])
def test_the_choice_waits_for_the_first_non_ascii_text(encoding):
    korean = "일곱 시에 봬요".encode(encoding)
    chunks = [b"plain\r", b"\nstill " + korean[:1], korean[1:]]
    assert "".join(decode(chunks)) == "plain\nstill 일곱 시에 봬요"


def test_a_damaged_byte_does_not_hide_that_a_log_is_cp949():
    line = "일곱 시에 봬요\n"
    data = line.encode("cp949") * 9 + b"\xff\n" + line.encode("cp949")
    assert "".join(decode([data])) == f"{line * 9}\ufffd\n{line}"


def test_long_lines_are_cut_without_shifting_the_rest():
    assert list(split_lines(["ab", "cdef", "g\n\nh", "i\nj"], 4)) == ["abcd", "", "hi", "j"]
