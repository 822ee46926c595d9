from dataclasses import replace

import numpy as np
import pytest

from amem_desktop.notes.records import ItemId
from amem_desktop.search.earm import completion
from amem_desktop.search.earm.experience import WINDOW, PastScores, Pool, Scoring
from amem_desktop.search.earm.guided import guided
from amem_desktop.search.earm.published import anchors, published
from amem_desktop.search.earm.ranking import Correction, leanings

SIZE = 200
KEYS = np.arange(1, SIZE + 1)
TOPICS = np.eye(8, dtype=np.float32)


def pool_of(topic=0, vectors=None, versions=None):
    vectors = np.eye(SIZE, dtype=np.float32) if vectors is None else vectors
    versions = KEYS * 0 if versions is None else versions
    return Pool(TOPICS[topic], KEYS, np.linspace(1, 0, SIZE), vectors, versions)


def run(policy, experience, pool, truth, budget=None):
    scoring = Scoring(pool, budget or experience.budget, lambda positions: truth[positions])
    policy(scoring, experience)
    experience.add(scoring.column())
    return scoring


def only(*positions):
    return np.where(np.isin(np.arange(SIZE), positions), 0.9, 0.05)


def test_als_recovers_a_planted_low_rank_matrix():
    random = np.random.default_rng(1)
    planted = random.normal(size=(120, 2)) @ random.normal(size=(2, 60))
    planted += 0.5 + random.normal(size=(120, 1)) + random.normal(size=(1, 60))
    seen = random.random(planted.shape) < 0.3

    model = completion.fit(*seen.nonzero(), planted[seen], random.normal(0, 0.1, (120, 3)), 200)

    error = model.predict(*(~seen).nonzero()) - planted[~seen]
    assert error.std() < 0.03 * planted.std()


def test_published_earm_estimates_a_column_from_what_its_anchors_resemble():
    random, experience = np.random.default_rng(2), PastScores()
    kinds = random.random((2, SIZE))
    for query in range(50):
        scoring = run(published, experience, pool_of(), kinds[query % 2])

    unjudged = ~scoring.is_judged
    assert unjudged.sum() == 165
    assert np.abs(scoring.estimates - kinds[1])[unjudged].mean() < 0.2 * kinds.std()


def test_the_budget_follows_the_schedule_and_the_window_is_bounded():
    experience = PastScores()
    spent = [run(published, experience, pool_of(), only(3)).is_judged.sum() for _ in range(45)]
    for _ in range(WINDOW):
        experience.add(experience.columns[-1])

    assert spent == [200] * 10 + [80] * 10 + [50] * 10 + [40] * 10 + [35] * 5
    assert len(experience.cells(pool_of()).keys) == 35 * WINDOW


def test_guided_earm_stops_once_the_ranking_is_settled():
    clear = replace(pool_of(), first_stage=np.maximum(22 - np.arange(SIZE), 12.0))
    clear.first_stage[:10] += 5
    close = replace(pool_of(), first_stage=np.linspace(9, 8, SIZE))

    few, many = (run(guided, PastScores(), p, only(0), 35).is_judged for p in (clear, close))

    assert (few.sum(), many.sum()) == (4, 35)
    assert few[:3].all()


def test_half_of_the_anchors_are_the_most_similar_and_half_are_spread_over_the_rest():
    chosen = anchors(Scoring(pool_of(), 40, None))

    assert chosen[:20].tolist() == list(range(20))
    assert len(set(chosen.tolist())) == 40
    assert (chosen > 100).sum() > 5


def test_guided_earm_judges_what_did_well_for_a_similar_query_unless_its_text_has_changed():
    def judges_it(pool):
        experience = PastScores()
        run(lambda s, _: s.judge(np.arange(SIZE)), experience, pool_of(0), only(180))
        return run(guided, experience, pool, only(), budget=20).is_judged[180]

    assert judges_it(pool_of(0))
    assert not judges_it(pool_of(1))
    assert not judges_it(pool_of(0, versions=(KEYS == 181).astype(np.int64)))


def test_a_good_score_raises_the_estimate_of_a_text_like_it():
    vectors = np.eye(SIZE, dtype=np.float32)
    vectors[150] = vectors[2]

    scoring = run(guided, PastScores(), pool_of(vectors=vectors), only(2, 150), budget=20)

    assert scoring.estimates[150] > scoring.estimates[149] + 0.1


@pytest.mark.parametrize("policy", [guided, published])
@pytest.mark.parametrize("budget", [1, 2, 3, 199])
def test_no_budget_is_exceeded_and_every_candidate_gets_a_score(policy, budget):
    scoring = run(policy, PastScores(), pool_of(), only(0), budget)

    assert min(budget, 4) <= scoring.is_judged.sum() <= budget
    assert ((scoring.known >= 0) & (scoring.known <= 1)).all()


def test_the_newest_correction_for_the_most_similar_query_counts():
    near = (0.7 * TOPICS[0] + 0.714 * TOPICS[1]).astype(np.float32)
    turn, note = ItemId.of_turn(1), ItemId.of_note(1)
    newest_first = [
        Correction(near, turn, True),
        Correction(TOPICS[0], turn, False),
        Correction(TOPICS[0], turn, True),
        Correction(near, note, True),
        Correction(TOPICS[2], ItemId.of_turn(3), True),
    ]

    assert leanings(TOPICS[0], newest_first) == {turn: -1, note: pytest.approx(0.43, abs=0.01)}
