"""The uploads and generated pictures of a ChatGPT message. The export names each by its id."""

from typing import Any

from amem_desktop.sources.formats.common.fields import as_list, as_object, as_text
from amem_desktop.sources.formats.common.roles import ASSISTANT, USER
from amem_desktop.sources.records import LoggedFile


def files_of(message: dict[str, Any]) -> tuple[LoggedFile, ...]:
    role, metadata = (
        as_object(message.get("author")).get("role"),
        as_object(message.get("metadata")),
    )
    if metadata.get("is_visually_hidden_from_conversation") or role not in (
        USER,
        ASSISTANT,
        "tool",
    ):
        return ()
    uploads = map(as_object, as_list(metadata.get("attachments")) * (role == USER))
    names = {as_text(each.get("id")): as_text(each.get("name")) for each in uploads}
    parts = map(as_object, as_list(as_object(message.get("content")).get("parts")))
    pictures = [
        as_text(part.get("asset_pointer")).rpartition("/")[2]
        for part in parts
        if part.get("content_type") == "image_asset_pointer" and (role != "tool" or _is_made(part))
    ]
    return tuple(LoggedFile(i, names.get(i, "")) for i in dict.fromkeys([*pictures, *names]) if i)


def _is_made(part: dict[str, Any]) -> bool:
    """A tool's other pictures are pages that it looked at."""
    metadata = as_object(part.get("metadata"))
    return bool(metadata.get("dalle") or metadata.get("generation"))
