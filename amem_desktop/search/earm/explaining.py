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
    found = f"Search found it {_ordinal(placing.found_at)}" if placing.found_at else "You added it"
    ending = f"it came {_ordinal(place)}" + (f", and only {sent} were read." if sent else ".")
    if placing.leaning < 0 and place > (placing.found_at or 0):
        said = "You had marked it not relevant for a question like this"
        return Stage.CORRECTION, f"{found}. {said}; {ending}"
    if place <= sent:
        return Stage.RANKING, (
            f"{found} and it came {_ordinal(place)}, but it gave way to later evidence, repeated "
            "another piece or did not fit the prompt."
        )
    if placing.score is None:
        return Stage.RANKING, f"{found}. Nothing scored it; {ending}"
    if Mark.JUDGED not in marks:
        guess = f"It was never judged, since its score was estimated at {placing.score:.2f}"
        return Stage.ESTIMATE, f"{found}. {guess}; {ending}"
    stage = Stage.JUDGE if place > (placing.found_at or 0) else Stage.RANKING
    return stage, f"{found}. The judge gave it {placing.score:.2f}; {ending}"


def _ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"
