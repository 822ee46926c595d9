"""The plain prose of a message: its sentences without code or Markdown, and a headline."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from amem_desktop.text.passages import split_sentences
from amem_desktop.text.strings import one_line

LONGEST_HEADLINE = 70
_CHARACTERS_READ = 8000
_LONGEST_SENTENCE = 260
_MARKS, _BULLET = re.compile(r"[*#`>|~\[]"), re.compile(r"\n\s*[-+] ")  # apart they are far quicker
# In 2*3*4 or a password these are no markup, so private characters stand in for them meanwhile.
_INSIDE_A_WORD = re.compile(r"(?<=[A-Za-z0-9])[*~`](?=[A-Za-z0-9])")
_STAND_INS = {"*": "\U0010fff0", "~": "\U0010fff1", "`": "\U0010fff2"}
_SHOWN_AGAIN = str.maketrans({stand_in: mark for mark, stand_in in _STAND_INS.items()})
# Part of a key or a token would no longer be known as a secret.
_LONG_CODE = re.compile(r"(?<!\S)(?!https?://\S{0,80}(?!\S))[!-~]{40}")
_WIKILINK = re.compile(r"\[\[(?:[^\[\]|\n]+\|)?([^\W\d][^\[\]\n]*)\]\]")
_CODE_BLOCK = re.compile(r"(```|~~~).*?(?:\1|\Z)|\\\[.*?\\\]|\$\$.*?\$\$", re.DOTALL)
_NOT_PROSE = re.compile(r"\s*(?:[|#]|\[[^\]]*\]\s*$)")  # a table, a heading or a placeholder
_LIST_MARK = re.compile(r"^\s*(?:[-*+>•]|\d+[.)])\s+")
_PLACEHOLDER_AT_END = re.compile(r"\s*\[\w+:[^\]]*\]?\s*$")
# People run a statement on into a request: "I use Flask 2.3, can you help me set it up?"
_REQUEST = re.compile(
    r"(?:,| [-\u2013—]) (?:so |but |and )?(?=(?:can|could|would|do) you\b|(?:what|how|should) "
    r"(?:\w+ )?(?:I|you)\b|what['’]s\b)",
    re.IGNORECASE,
)
_FILLER = re.compile(
    r"^(?:(?:hey|hi|hello|oh|ok(?:ay)?|yeah|yes|yep|yup|wow|well|hmm+|haha|lol|thanks|thank you|"
    r"sure|absolutely|definitely|totally|btw|by the way|anyways?|actually|also|plus|"
    r"guess what|good news|speaking of which|ok cool|not really|on (?:another|a different) note|"
    r"great news|in the meantime|(?:I )?(?:just )?wanted to (?:let you know|tell you)|"
    r"응|네|아|음|참|근데|그래|좋아)"
    r"(?: (?-i:[A-Z]\w+))?(?:[,!:?]| [-\u2013—])+\s+|"
    r"(?:so(?! much| many| far)|yeah|and|but|oh|btw|plus|also|근데|그럼|그리고),? |"
    r"(?:I )?(?:just )?wanted to (?:let you know|tell you) (?:that )?(?=I\b))+",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(
    r"^(?:I(?:['’]m| am|['’]ve been) (?:(?:currently |still )?trying|looking) to|"
    r"I(?: want| need|['’]d like| would like)(?: help)? to|"
    r"(?:can|could|would) you(?: please)?(?: help me(?: to| with)?)?|please|"
    r"I(?:['’]ve| have)?(?: just| recently| also| finally| actually)?(?= \w+ed\b| (?:got|went|ran|"
    r"took|made|met|bought|began|won|lost|found|saw|had|been)\b)|"
    r"I(?:['’]m| am)(?: also| currently| still| kinda)?(?= \w+(?:ing|ed)\b)) ",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"(?<!\d),|,(?! ?\d)|[;:] | [-\u2013—] |—| (?:and|but|because|so|which) ")
_DANGLING = re.compile(r",?(?: (?:and|but|so|or|to help))?$")
_PHRASE_END = re.compile(r" (?:for|with|using|in|on|at|after|when|that|from|by|since|last) ")


def plain_text(markdown: str) -> str:
    """As it would read once rendered."""
    if not (_MARKS.search(markdown) or _BULLET.search(f"\n{markdown}")):
        return markdown
    markdown = _WIKILINK.sub(r"\1", markdown)
    blocks = []
    for block in _parser().parse(_INSIDE_A_WORD.sub(_hidden, markdown)):
        # An underscore is kept, since in a chat __init__ is a name and not bold type.
        words = (
            " " if each.type.endswith("break") else each.content or each.markup.strip("*~`")
            for each in block.children or ()
            if not each.type.startswith("link")
        )
        blocks.append("".join(words) or block.content.strip())
    return "\n".join(filter(None, blocks)).translate(_SHOWN_AGAIN)


@lru_cache(maxsize=1024)
def _plain_start(markdown: str) -> str:
    return plain_text(markdown)


def plain_line(markdown: str, limit: int) -> str:
    """For a card or a row, which may be drawn many times a second."""
    return one_line(_plain_start(markdown[: 5 * limit]), limit)


def prose_sentences(text: str) -> Iterator[str]:
    """Each is a verbatim part of the text. One that runs on ends at a clause."""
    for line in _CODE_BLOCK.sub("\n", text[:_CHARACTERS_READ]).split("\n"):
        if _NOT_PROSE.match(line):
            continue
        for sentence in split_sentences(_PLACEHOLDER_AT_END.sub("", _LIST_MARK.sub("", line))):
            if not _LONG_CODE.search(sentence):
                for part in _REQUEST.split(sentence, 1):
                    yield whole_clauses(part, _LONGEST_SENTENCE)


def without_filler(sentence: str) -> str:
    rest = _FILLER.sub("", sentence) or sentence
    return capitalised(rest) if rest != sentence else sentence


def whole_clauses(sentence: str, limit: int) -> str:
    """The longest start within `limit` that ends a clause, or failing that a word."""
    if len(sentence) <= limit:
        return sentence
    stop = _last_end(_CLAUSE_END, sentence, limit) or sentence.rfind(" ", 1, limit)
    return sentence[: stop if stop > 0 else limit].rstrip(",")


def headline(sentence: str) -> str:
    """A title, such as "Ran a charity race" for "Hey, I just ran a charity race!"."""
    line = " ".join(without_filler(plain_text(sentence)).split())
    if (rest := _LEAD_IN.sub("", line)) != line and " " in rest:
        line = rest.rstrip("?")
    line = capitalised(line.rstrip(".!,:; ") or line)
    if len(line) <= LONGEST_HEADLINE:
        return line
    for ending in (_CLAUSE_END, _PHRASE_END):
        if stop := _last_end(ending, line, LONGEST_HEADLINE):
            return _DANGLING.sub("", line[:stop])
    return one_line(line, LONGEST_HEADLINE)


def opening_headline(text: str) -> str:
    """Of its heading, or else of its first sentence of some length."""
    first_line = text.lstrip().partition("\n")[0][:400]
    sentences = [first_line] if first_line.startswith("# ") else prose_sentences(text[:1200])
    long_enough = (each for each in sentences if len(without_filler(each)) >= 20)
    return headline(next(long_enough, first_line)) or one_line(text, LONGEST_HEADLINE)


def _hidden(mark: re.Match[str]) -> str:
    return _STAND_INS[mark.group()]


def _last_end(ending: re.Pattern[str], text: str, limit: int) -> int:
    """Where the last such ending begins, if that leaves at least half of `limit`."""
    starts = (found.start() for found in ending.finditer(text, limit // 2, limit + 10))
    return max((start for start in starts if start <= limit), default=0)


def capitalised(text: str) -> str:
    """Not a word such as iPhone or main.py."""
    first = text.partition(" ")[0].rstrip(",")
    is_word = first.islower() and first.replace("'", "").isalpha()
    return text[0].upper() + text[1:] if is_word else text


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt  # only now, so that commands start sooner

    return MarkdownIt("js-default").disable(["escape", "entity"])
