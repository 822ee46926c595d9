"""Finds, in the source, everything that the window may have to say."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent / "amem_desktop"
# What these say goes to a terminal, a program or a model, and never to the window.
_NOT_FOR_THE_WINDOW = re.compile(
    r"(?:ui|cli|bench|integrations|agents|workspace/selfmem/(?!review)\w+|workspace/\w*sql\w*)\b"
    r"|.*/(?:front_ends|evaluation)/|.*/tools\.py"
)
# Calls and variables that hold the engine's words for the user.
_SPEAKING_CALLS = re.compile(r"\w+Error|report|Cause|_cause|Skipped|Rule|Finding|declined|_change")
_SPEAKING_NAMES = re.compile(r"summary|why|warning|stage|reason|nothing|SAYS_BOTH|_MISSING")
_SPEAKING_FUNCTIONS = re.compile(r"coverage|heading|label|warning|why_\w+|readable_duration")
_INTERNAL_ERRORS = re.compile(
    r"(?:Value|Key|Type|Runtime|EOF|Attribute|NotImplemented|OS|FileNotFound)Error"
)
# All the prose in these is for the user.
_SPEAKING_MODULES = re.compile(
    r"(?:(?:ask|erasure|workspace|episodes|search/reranking)/records|errors|ask/(?:keeping|teaching)"
    r"|ask/chat_memory|search/(?:operations|earm/explaining|exact/syntax)|notes/(?:edits|views)"
    r"|workspace/(?:vault_access|gathering)|llm/servers/(?:ollama_pull|ollama_server|http_server"
    r"|refusals)|system/mcp_clients|vault/(?:export_records|backups/listing)|sources/erased_filter"
    r"|sources/attachments/extracting|sources/files/archives|watching/taking)\.py"
)
# What is found in those places all the same: SQL, names, and other programs' words.
_NOT_SAID = re.compile(
    r"\bFROM\b|SELECT|WHERE|[_\\]|^(?:A-MEM [a-z.]+|Ask.jsonl|HTTP {}|PPM|Image|User|(?:VS )?Code"
    r"|Ollama|chat memory|pinned questions|yes or no|how to|not found|the rest of|dial tcp"
    r"|no such host|i/o timeout|max retries exceeded)$"
)
# The window shows the values of these.
_SHOWN_ENUMS = re.compile(
    "Relation|MemoryType|NoteState|Tool|Flaw|Outcome|Trigger|FacetKind|PageKind|ColorBy|Remembering"
    "|ThemeChoice|ColumnRole|Ending"
)
_SHOWN_NAMES = "content", "context", "keywords", "tags", "exact facts", "English", "Multilingual"
# Calls, and which of their arguments are not for reading, or are translated there.
_TAKE_NO_PROSE = {"counted": (1,), "setdefault": (0, 1)} | dict.fromkeys(
    (
        "tr",
        "translatable",
        "local",
        "runner",
        "show_screen",
        "go",
        "compile",
        "findall",
        "exception",
        "warning",
        "setStyleSheet",
        "setStyle",
        "astype",
    ),
    (0,),
)
_CODE_NAMES = re.compile(
    r"_current|_DATE_SYNTAX|_RESULTS|_TOKEN_CLASSES|_FIXED_WIDTH|_KOREAN_FACES|\w*FAMILIES|\w*FONTS"
)
_NEVER_TRANSLATED = re.compile(
    r"(?s)(?:(?:Ctrl|Alt|Shift)\+)+(?:\w|,|{}|Left|Right|Return)|Esc|Del|Tab|Enter|{} +Tab"  # keys
    r"|[ \n]*(?:<[a-z]|&nbsp|color:|p, ul|{\n|from amem).*"  # code
    r"|Token\.|PNG|MD|Inter|ollama serve|[A-Z]+_[A-Z_]+|Hugging.*|{} – A-MEM Desktop"
    r"|(?:(?:ChatGPT|Claude(?: Code| Desktop|\.ai)?|(?:Codex|Copilot|Gemini)(?: CLI)?|CSV|Cursor"
    r"|DeepSeek|Discord|GraphML|Grok|iMessage|Instagram|LINE|LM Studio|LoCoMo|Messenger|Obsidian"
    r"|Open WebUI|OpenCode|Python|ShareGPT|Signal|Slack|SmolLM2|Telegram|UMAP|WhatsApp|English"
    r"|LOW|HIGH)(?:, )?)+"  # names
)


def window_sources() -> list[Path]:
    return sorted(p for p in (PACKAGE / "ui").rglob("*.py") if p.parent.name != "benchmark")


def window_strings() -> Iterator[str]:
    for call in _calls(window_sources(), "tr", "translatable"):
        yield from _templates(call.args[0], {})
    for path in sorted(PACKAGE.rglob("*.py")):
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef) and _SHOWN_ENUMS.fullmatch(node.name):
                members = (each.value for each in node.body if isinstance(each, ast.Assign))
                yield from (word for each in members for word in _templates(each, {}))
    yield from _SHOWN_NAMES


def unmarked(tree: ast.AST) -> Iterator[ast.Constant | ast.JoinedStr]:
    """The literals in a module of the window that read like English, and are not translated."""
    annotations = getattr(tree, "annotation", None), getattr(tree, "returns", None)
    for node in (each for each in ast.iter_child_nodes(tree) if each not in annotations):
        if isinstance(node, ast.Constant | ast.JoinedStr) and _is_prose(node):
            yield node
        elif isinstance(node, ast.JoinedStr):
            values = [each.value for each in node.values if isinstance(each, ast.FormattedValue)]
            yield from unmarked(ast.Tuple(values))
        elif isinstance(node, ast.Call) and _name(node.func) in _TAKE_NO_PROSE:
            exempt = _TAKE_NO_PROSE[_name(node.func)]
            others = [e for at, e in enumerate(node.args) if at not in exempt]
            yield from unmarked(ast.Tuple([node.func, *others]))
        elif not _is_code(node):
            yield from unmarked(node)


def _is_prose(node: ast.Constant | ast.JoinedStr) -> bool:
    text = next(_templates(node, {}), "")
    has_words = re.search("[A-Za-z]{2}", text) and (" " in text or text[0].isupper())
    return bool(has_words) and not _NEVER_TRANSLATED.fullmatch(text)


def _is_code(node: ast.AST) -> bool:
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    is_a_key = isinstance(node, ast.keyword) and node.arg == "key"
    is_named = isinstance(node, ast.Assign) and _CODE_NAMES.fullmatch(_name(node.targets[0]))
    is_of_screens = isinstance(node, ast.Call) and "screen_wanted" in ast.unparse(node.func)
    return any((is_docstring, is_a_key, is_named, is_of_screens, isinstance(node, ast.Compare)))


def counted_nouns() -> Iterator[str]:
    for call in _calls([*window_sources(), *_engine_sources()], "counted"):
        yield from _templates(call.args[1], {})


def engine_strings() -> Iterator[str]:
    """As templates, with {} for each part that varies."""
    for path in _engine_sources():
        tree = ast.parse(path.read_text("utf-8"))
        constants = {
            node.targets[0].id: node.value
            for node in tree.body
            if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
        }
        spoken: list[ast.expr] = [each for node in ast.walk(tree) for each in _spoken_in(node)]
        if _SPEAKING_MODULES.fullmatch(path.relative_to(PACKAGE).as_posix()):
            spoken += unmarked(tree)
        templates = (text.strip() for each in spoken for text in _templates(each, constants))
        yield from filter(_is_for_reading, templates)


def _engine_sources() -> list[Path]:
    paths = sorted(PACKAGE.rglob("*.py"))
    return [p for p in paths if not _NOT_FOR_THE_WINDOW.match(p.relative_to(PACKAGE).as_posix())]


def _calls(paths: list[Path], *names: str) -> Iterator[ast.Call]:
    nodes = (node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    return (node for node in nodes if isinstance(node, ast.Call) and _name(node.func) in names)


def _name(node: ast.AST) -> str:
    return getattr(node, "id", "") or getattr(node, "attr", "")


def _spoken_in(node: ast.AST) -> list[ast.expr]:
    if isinstance(node, ast.Call) and _SPEAKING_CALLS.fullmatch(name := _name(node.func)):
        arguments = node.args[:1] if name == "Rule" else node.args[name == "Skipped" :]
        return [] if _INTERNAL_ERRORS.fullmatch(name) else arguments
    if isinstance(node, ast.Call) and _name(node.func) == "add" and len(node.args) == 2:
        is_tally = re.search("unread|problems|left_out", ast.unparse(node.func))
        return node.args[1:] if is_tally else []
    if isinstance(node, ast.Assign):
        target = node.targets[0]
        name = _name(target.elts[-1] if isinstance(target, ast.Tuple) else target)
        return [node.value] if _SPEAKING_NAMES.fullmatch(name) else []
    if isinstance(node, ast.FunctionDef) and _SPEAKING_FUNCTIONS.fullmatch(node.name):
        return [e.value for e in ast.walk(node) if isinstance(e, ast.Return) and e.value]
    return []


def _templates(node: ast.AST, constants: dict[str, ast.expr]) -> Iterator[str]:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif isinstance(node, ast.JoinedStr):
        yield "".join(str(e.value) if isinstance(e, ast.Constant) else "{}" for e in node.values)
    elif isinstance(node, ast.Name) and node.id in constants:
        yield from _templates(constants[node.id], {})
    elif isinstance(node, ast.IfExp):
        yield from (*_templates(node.body, constants), *_templates(node.orelse, constants))
    elif isinstance(node, ast.BoolOp | ast.BinOp | ast.Tuple):
        for part in ast.iter_child_nodes(node):
            yield from _templates(part, constants)


def _is_for_reading(template: str) -> bool:
    """One as loose as "{} and {}" would match the user's own words too."""
    words = re.findall("[A-Za-z]{2,}", template)
    is_loose = len(words) < 2 and "{}" in template and not re.match("[A-Z]|about", template)
    return bool(words) and not is_loose and not _NOT_SAID.search(template)
