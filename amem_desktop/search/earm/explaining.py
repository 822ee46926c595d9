"""Why a memory did or did not reach an answer."""

from amem_desktop.search.reranking.records import Mark, Placing, Query, Stage


def stage_reached(query: Query, placing: Placing, sent: int) -> tuple[Stage, str]:
    """For a memory that was in the vault when asked. `sent` is 0 for a search with no answer."""
    marks, place = Mark(placing.marks), placing.place
    if Mark.CITED in marks:
        return Stage.CITED, "It was not dropped: the answer cites it."
    if Mark.SENT in marks:
        return Stage.ANSWER, "It was among the evidence, but the answer does not cite it."
    if place is None:
        return Stage.RETRIEVAL, f"Search left it out of the {query.found} candidates."
    at, came = placing.found_at, _ordinal(place)
    found = f"Search found it {_ordinal(at)}." if at else "You added it."
    ending = f"It came {came}, and only {sent} were read." if sent else f"It came {came}."
    if placing.leaning < 0 and place > (at or 0):
        stage, why = Stage.CORRECTION, "You had marked it not relevant for a question like this."
    elif place <= sent:
        why = "But it gave way to later evidence, repeated another piece or did not fit the prompt."
        return Stage.RANKING, " ".join([found, f"It came {came}.", why])
    elif placing.score is None:
        stage, why = Stage.RANKING, "Nothing scored it."
    elif Mark.JUDGED not in marks:
        stage = Stage.ESTIMATE
        why = f"It was never judged, since its score was estimated at {placing.score:.2f}."
    else:
        stage = Stage.JUDGE if place > (at or 0) else Stage.RANKING
        why = f"The judge gave it {placing.score:.2f}."
    return stage, " ".join([found, why, ending])


def _ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"
