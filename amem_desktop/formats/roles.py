"""The names under which the user, the assistant and the machinery around them appear."""

USER = "user"
ASSISTANT = "assistant"

_ROLES = dict.fromkeys(("user", "human", "you", "사용자", "유저"), USER) | dict.fromkeys(
    ("assistant", "ai", "bot", "chatbot", "model", "chatgpt", "gpt", "어시스턴트", "챗봇"),
    ASSISTANT,
)
# People have these names too, so they count only where someone else is called the user.
_ASSISTANT_NAMES = frozenset({"claude", "gemini", "bard", "copilot"})
_MACHINERY = frozenset({"system", "developer", "tool", "function", "ipython", "시스템"})


def role_of(name: str, *, facing_user: bool = False) -> str | None:
    name = name.strip().casefold()
    return ASSISTANT if facing_user and name in _ASSISTANT_NAMES else _ROLES.get(name)


def is_machinery(name: str) -> bool:
    return name.strip().casefold() in _MACHINERY


def speaker_for(role: str, name: str = "") -> str:
    return name.strip() or role.capitalize()
