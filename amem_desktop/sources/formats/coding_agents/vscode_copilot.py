"""GitHub Copilot's chats in VS Code: one object, or a log of the operations that build it."""

import re
from collections.abc import Iterator
from functools import reduce
from operator import getitem
from typing import Any

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.formats.common.fields import as_id, as_list, as_object, as_text
from amem_desktop.sources.formats.common.json_chats import (
    conversation_or_skip,
    objects_in,
    read_each,
    turn_by,
)
from amem_desktop.sources.formats.common.roles import ASSISTANT, USER
from amem_desktop.sources.formats.common.shapes import Fields, Kinds, TextOr
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.records import LoggedTurn, Skipped

NAME = "vscode_copilot"

_EXPORT_FOLDER = re.compile(r"(.*)/chatSessions/[^/]+\.jsonl?$")
_WHOLE_STATE, _SET, _PUSH, _DELETE = range(4)
_PART = Kinds(
    "part",
    {
        "": Fields("value", silent="baseUri uris"),
        "markdownContent markdownVuln": Fields(
            silent="vulnerabilities", inner={"content": Fields("value", silent="baseUri uris")}
        ),
        "inlineReference": Fields(silent="inlineReference name"),
    },
    """thinking toolInvocation toolInvocationSerialized prepareToolInvocation undoStop codeblockUri
    textEditGroup notebookEditGroup workspaceEdit progressMessage progressTask
    progressTaskSerialized confirmation elicitation elicitationSerialized mcpServersStarting
    warning command treeData hook""",
    lambda part: part.get("kind"),
)
_REQUEST = Fields(
    silent="""variableData agent result followups contentReferences codeCitations usedContext
    editedFileEvents slashCommand responseMarkdownInfo modeInfo modelState confirmation""",
    inner={"message": TextOr(Fields("text", silent="parts")), "response": _PART},
)
_SESSION = Fields(
    "customTitle computedTitle",
    silent="""requesterUsername responderUsername requesterAvatarIconUri responderAvatarIconUri
    inputState pendingRequests repoData""",
    inner={"requests": _REQUEST},
)


def _is_operations(document: Document) -> bool:
    return any(
        row.get("kind") == _WHOLE_STATE and "requests" in as_object(row.get("v"))
        for row in document.preview
    )


def _recognises(document: Document) -> bool:
    return (
        _is_operations(document)
        or document.has_record_with("requests", "responderUsername")
        or document.lists_record_with("requests", "requestId", "message")
    )


def _read(document: Document, _: Context) -> Iterator[LogItem]:
    if not _is_operations(document):
        yield from read_each(document, _SESSION, _read_session)
        return
    root: dict[str, Any] = {}
    for item in objects_in(document, Fields(silent="k v")):
        if isinstance(item, Skipped):
            yield item
            continue
        try:
            _apply(root, item[0])
        except (LookupError, TypeError):
            document.unread.add(item[1], "it changes a part of the chat that is not there")
    document.count_unread(document.name, session := as_object(root.get("chat")), _SESSION)
    yield from _read_session(session, document.name)


def _apply(root: dict[str, Any], operation: dict[str, Any]) -> None:
    *path, last = "chat", *as_list(operation.get("k"))
    parent: Any = reduce(getitem, path, root)
    kind, value = operation["kind"], operation.get("v")
    if isinstance(parent, dict) != isinstance(last, str):
        raise TypeError(last)
    if kind in (_WHOLE_STATE, _SET):
        parent[last] = value
    elif kind == _PUSH:  # onto the first `i` items
        items = as_object(parent).get(last) if isinstance(last, str) else parent[last]
        parent[last] = as_list(items)[: operation.get("i")] + as_list(value)
    elif kind == _DELETE:
        as_object(parent).pop(last, None)
    else:
        raise LookupError(kind)


def _read_session(fields: dict[str, Any], where: str) -> Iterator[LogItem]:
    requests = [*map(as_object, as_list(fields.get("requests")))]
    title = as_text(fields.get("customTitle")) or as_text(fields.get("computedTitle"))
    turns = (turn for request in requests for turn in _turns(request))
    # An exported chat has no `sessionId`.
    identity = requests[0].get("requestId") if requests else None
    yield conversation_or_skip(NAME, identity, title, turns, where)


def _turns(request: dict[str, Any]) -> Iterator[LoggedTurn]:
    key, time, asked = (
        as_id(request.get("requestId")),
        request.get("timestamp"),
        request.get("message"),
    )
    yield turn_by(USER, key, as_text(as_object(asked).get("text", asked)), time)
    reply = "".join(_text_of(as_object(part)) for part in as_list(request.get("response")))
    reply = re.sub(r"\n{3,}", "\n\n", re.sub(r"\n```\s*\n```\n", "\n", reply))  # an edit's frame
    yield turn_by(ASSISTANT, key and f"{key}/response", reply, time)


def _text_of(part: dict[str, Any]) -> str:
    match part.get("kind"):
        case None | "":
            return as_text(part.get("value"))
        case "markdownContent" | "markdownVuln":
            return as_text(as_object(part.get("content")).get("value"))
        case "inlineReference":
            target = as_object(part.get("inlineReference"))
            path = as_text(as_object(target.get("uri", target)).get("path"))
            name = as_text(part.get("name") or target.get("name")) or path.rpartition("/")[2]
            return f"`{name}`" if name else ""
        case "toolInvocationSerialized" | "thinking":
            return "\n\n"
    return ""


FORMAT = LogFormat(NAME, _recognises, _read, export_folder=_EXPORT_FOLDER)
