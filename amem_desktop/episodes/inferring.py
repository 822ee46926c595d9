"""Whether an agent's attempt worked, as far as its log shows. No coding agent records that."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from amem_desktop.episodes.records import Episode, Outcome

_COMPLAINT = re.compile(
    r"\b(?:still|wrong|revert|undo|broke|broken|not what I|(?:did|does|is)(?:n['’]?t| not) "
    r"(?:work|fix|right|help)\w*|same (?:error|problem)|try again)\b|^no\b"
    r"|여전히|아직도|안 ?[돼되]|틀렸|되돌|아니[야,]",
    re.IGNORECASE,
)
_WENT_WRONG = re.compile(
    r"\AError\b|\bexit(?:ed with)?[ _]code\W{1,3}[1-9]|\b[1-9]\d* failed\b|Traceback \(most"
    r"|interrupted by user|user doesn't want",
    re.IGNORECASE,
)
_CHARACTERS_READ = 200


def with_outcomes(episodes: Sequence[Episode]) -> list[Episode]:
    """For one log's, in order. One failed if its last step did, or the next task complains."""
    return [
        replace(each, outcome=_outcome(each, after)) if each.outcome is Outcome.UNMARKED else each
        for each, after in zip_longest(episodes, episodes[1:])
    ]


def _outcome(episode: Episode, after: Episode | None) -> Outcome:
    last = episode.steps[-1].observation
    if _WENT_WRONG.search(last) or (after and _COMPLAINT.search(after.task[:_CHARACTERS_READ])):
        return Outcome.FAILURE
    is_cut_off = not last or (after and after.task == episode.task)
    return Outcome.UNMARKED if is_cut_off else Outcome.SUCCESS
