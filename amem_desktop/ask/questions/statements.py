"""What a message to Ask states, as against what it asks."""

import re
from collections.abc import Iterable

from amem_desktop.notes.grounding import denies
from amem_desktop.text.passages import sentences
from amem_desktop.text.words import stems

_ASKS = re.compile(
    r"[?？]$|^(?:(?:what|whats|where|when|who|whom|whose|which|why|how)(?! (?:i|we)\b.*,)"
    r"|is|are|was|were|do|does|did|can|could|should|would|will|has|have|am|tell|list|show|give|find"
    r"|summari[sz]e|explain|remind|please(?! remember)"
    r"|i (?:wonder|forg[eo]t|(?:want|need) to know"
    r"|(?:do not|don['’]t|can['’]t) (?:remember|recall)))\b"
    r"|뭐|무엇|무슨|언제|어디|누[구가]|얼마|몇|어[떻땠]|알려|찾아|(?<!기억해)(?<!기억해 )줘",
    re.IGNORECASE,
)
# "My kiln budget amount" is a search: it has no verb and no full stop.
_TELLS = re.compile(
    r"\b(?:i|we|remember)\b.* |\b(?:my|our)\b.*(?:[.!]$|\b(?:is|are|was|were|has|have|will)\b)"
    r"|[가-힣]+ .*[다요어야해줘][.!]?$",
    re.IGNORECASE | re.DOTALL,
)
_REPEATED = 0.8


def stated_and_asked(message: str) -> tuple[list[str], bool]:
    """Its sentences that tell something, and whether it has any others."""
    parts = [message[start:stop] for start, stop in sentences(message)]
    stated = [
        part
        for part in parts
        if len(part.split()) > 2 and _TELLS.search(part) and not _ASKS.search(part)
    ]
    return stated, len(stated) < len(parts)


def without_recalled(stated: Iterable[str], recalled: Iterable[str]) -> list[str]:
    """A memory that is said back to the app is no new fact."""
    known = [(stems(text), denies(text)) for text in recalled]

    def is_new(sentence: str) -> bool:
        words = stems(sentence)
        numbers = {word for word in words if word[0].isdigit()}
        return not any(
            numbers <= each and len(words & each) >= _REPEATED * len(words)
            for each, is_denial in known
            if is_denial == denies(sentence)
        )

    return list(filter(is_new, stated))
