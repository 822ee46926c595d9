from amem_desktop.maps.algorithms.names import name_clusters
from amem_desktop.maps.algorithms.terms import NoteText, Vocabulary


def names_of(*clusters, speakers=(), taken=()):
    labels = [label for label, texts in enumerate(clusters) for _ in texts]
    texts = [NoteText(text) if isinstance(text, str) else text for of in clusters for text in of]
    return list(name_clusters(labels, Vocabulary(texts, speakers), taken).values())


def test_clusters_are_named_by_what_sets_them_apart():
    names = names_of(
        ["plan the kiln", "plan kiln firing", "kiln"], ["plan violin", "violin plan", "violin"]
    )

    assert [name.split()[0] for name in names] == ["Kiln", "Violin"]


def test_a_noun_beats_commoner_verbs_speakers_and_vague_words():
    texts = ["Mel, I adore the kiln this week", "I adore a kiln, Mel", "The week I adore, Mel"]

    assert names_of(texts, speakers=["Melanie"]) == ["Kiln"]


def test_a_phrase_is_kept_whole():
    texts = ["I opened a dance studio", "My dance studio is full", "The studio", "Our studio"]

    assert names_of(texts) == ["Dance studio"]


def test_korean_names_are_nouns_without_their_particles():
    cats = ["나의 고양이가 아파요", "나의 고양이를 정말 좋아해요", "그들은 고양이에 관심이 있어요"]
    trips = ["제주에 갔어요", "제주를 다시 가고 싶어요", "제주에서 쉬었어요"]

    assert names_of(cats, trips) == ["고양이", "제주"]


def test_the_models_labels_name_a_cluster():
    texts = [NoteText(prose, ["pottery"]) for prose in ("It cracked", "We fired it", "Glazed it")]

    assert names_of(texts) == ["Pottery"]


def test_two_subjects_are_joined_as_their_language_joins_them():
    english = ["the kiln", "my kiln", "the violin", "my violin"]
    cats = ["고양이가 아파요", "고양이를 봤어요", "제주에 갔어요", "제주를 봤어요"]
    food = ["김밥이 좋아요", "김밥을 먹었어요", "라면이 좋아요", "라면을 먹었어요"]

    assert names_of(english, cats, food) == ["Kiln and violin", "고양이와 제주", "김밥과 라면"]


def test_a_name_keeps_to_one_script():
    assert names_of(["the kiln", "my kiln", "a kiln", "고양이가", "고양이를", "고양이도"]) in (
        ["Kiln"],
        ["고양이"],
    )


def test_a_word_of_the_titles_beats_one_that_is_only_in_the_text():
    texts = [NoteText("The glaze and the kiln", headings=["Firing the kiln"])] * 3

    assert names_of(texts) == ["Kiln"]


def test_no_two_clusters_have_the_same_name():
    same = ["the kiln and the glaze"] * 3

    names = names_of(same, same, same, [""], ["?"], taken=["Kiln"])

    assert len({*names, "Kiln"}) == 6
    assert all(names)
