"""What a judge reads, and the prompt with which a language model judges in one token."""

from amem_desktop.llm.prompting import excerpt
from amem_desktop.llm.records import Prompt
from amem_desktop.search.reranking.records import SearchItem

PASSAGE_CHARACTERS = 700
_INSTRUCTIONS = "Say whether the message helps to answer the question. Reply Yes or No."
_EXAMPLES = (
    ("Question: What did Ana sell?\nMessage: Ana: The old van went to a florist.", "Yes"),
    ("Question: Where does Raj work?\nMessage: Raj: Good luck with your new work!", "No"),
)


def as_judged(memory: SearchItem) -> str:
    """Without the note's description, so that refining a vault does not make its scores stale."""
    return f"{memory.speaker or 'User'}: {' '.join(memory.text.split())}"


def prompt(query: str, text: str) -> Prompt:
    question = f"Question: {excerpt(query, 800)}\nMessage: {excerpt(text, 2000)}"
    return Prompt("judge", _INSTRUCTIONS, question, {}, 1, _EXAMPLES)
