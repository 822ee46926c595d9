def test_sessions_are_read_in_order_and_the_answers_are_not(read, samples):
    result = read(samples / "locomo.json")
    assert [each.title for each in result.conversations] == [
        *(f"kiln-1, session {number}" for number in (1, 2, 10)),
        "kiln-2, session 1",
    ]
    assert [(turn.id, turn.speaker, turn.time, turn.text) for turn in result.turns] == [
        ("D1:1", "Ola", "2024-03-09T00:05:00", "I lit the kiln."),
        ("D2:1", "Bram", "2024-04-02T13:40:00", "Look! [Image: a green bowl]"),
        ("D10:1", "Ola", "2024-11-20T09:00:00", "Sold out."),
        ("D1:1", "Ines", "2024-05-01T18:00:00", "Hello."),
    ]
