"""The role names that logs use for the user, the assistant, the system and tools."""

USER = "user"
ASSISTANT = "assistant"

_ROLES = dict.fromkeys(("user", "human", "you", "사용자", "유저"), USER) | dict.fromkeys(
    ("assistant", "ai", "bot", "chatbot", "model", "chatgpt", "gpt", "어시스턴트", "챗봇"),
    ASSISTANT,
)
# People have these names too, so they count only where someone else is called the user.
_ASSISTANT_NAMES = frozenset({"claude", "gemini", "bard", "bing", "copilot"})
_MACHINERY = frozenset({"system", "developer", "tool", "function", "ipython", "시스템"})
_TOOL_STEPS = frozenset(
    {"function_call", "function_response", "tool_call", "tool_response", "observation"}
)


def role_of(name: str, *, facing_user: bool = False) -> str | None:
    name = name.strip().casefold()
    return ASSISTANT if facing_user and name in _ASSISTANT_NAMES else _ROLES.get(name)


def is_machinery(name: str) -> bool:
    return name.strip().casefold() in _MACHINERY


def is_tool_step(role: str) -> bool:
    """Only for a field that holds roles: in a transcript, "Observation:" may be a heading."""
    return role.strip().casefold().replace("-", "_") in _TOOL_STEPS


def speaker_for(role: str, name: str = "") -> str:
    return name.strip() or role.capitalize()
