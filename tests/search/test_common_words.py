"""A common word is looked for only where the query's rarer words are."""

import random

import pytest

from amem_desktop.search.records import SearchOptions
from tests.support.samples import import_files, write_log

SHARES = {"garden": 0.9, "water": 0.6, "kale": 0.2, "quince": 0.02, "medlar": 0.01}


@pytest.mark.parametrize("seed", range(3))
def test_exact_matches_are_the_turns_with_every_word(engine, tmp_path, seed):
    chance = random.Random(seed)
    said = [{w for w, share in SHARES.items() if chance.random() < share} for _ in range(400)]
    turns = [("Mina", f"Turn {n}: {' '.join(sorted(words))}.") for n, words in enumerate(said)]
    import_files(engine, write_log(tmp_path / "log.jsonl", turns, "Diary"))

    for count in (2, 2, 2, 3, 3, 4):
        wanted = chance.sample(sorted(SHARES), count)
        for query in (" ".join(wanted), " ".join(["Mina", *wanted])):
            hits = engine.search.search(query, len(said), SearchOptions()).hits

            found = {hit.turn.id for hit in hits if hit.is_exact}
            assert found == {n for n, words in enumerate(said, 1) if words >= set(wanted)}
