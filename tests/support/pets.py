"""Four short chats (model-written) in which a few names recur."""

from tests.support.samples import add_chat

ADOPTED = [
    ("Mina", "I adopted a greyhound called Juniper from the shelter yesterday."),
    ("Theo", "How much does the greyhound cost to keep?"),
    ("Mina", "My food budget for Juniper is $90."),
]
RAISED = [("Mina", "I raised the food budget for Juniper to $120."), ("Theo", "Good idea!")]
WALKED = [
    ("Theo", "I walked Juni along the river in Busan this morning."),
    ("Assistant", "A long walk along the river suits a greyhound."),
    ("Theo", "I bought Juni a red raincoat after the river walk."),
]
BATHED = [("Theo", "I gave Juni a bath at the salon in Busan."), ("Mina", "Thanks, Theo!")]


def add_pets(engine, folder):
    """Notes 1 to 4, each from a conversation of the same number."""
    chats = {"Adopted": ADOPTED, "Raised": RAISED, "Walked": WALKED, "Bathed": BATHED}
    for day, (title, turns) in enumerate(chats.items(), 1):
        add_chat(engine, folder, turns, title, day)
    return engine
