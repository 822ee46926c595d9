"""A first pass over a folder or zip, which collects the `Context` that readers need."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePosixPath

from amem_desktop.jobs.task import Task
from amem_desktop.sources.files.archives import ZIP_DAMAGE
from amem_desktop.sources.files.document import Document
from amem_desktop.sources.files.problems import BadFileError, FileFailure
from amem_desktop.sources.files.source import InputFile, Meter
from amem_desktop.sources.formats.coding_agents.codex_threads import ROLLOUT_NAME
from amem_desktop.sources.formats.common.fields import as_id, as_object, parsed_object
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.messengers.slack_workspace import LISTINGS, SlackWorkspace
from amem_desktop.sources.formats.notes import markdown
from amem_desktop.sources.formats.registry import FORMATS, detect
from amem_desktop.sources.records import ReadOptions

# The file in which ChatGPT and Claude.ai name the account, and its field.
_ACCOUNT_FIELDS = {"user.json": "id", "users.json": "uuid"}


def survey(sources: Iterable[InputFile | FileFailure], options: ReadOptions, task: Task) -> Context:
    """Read only files with known names. Errors are left for the main pass to report."""
    context = Context(options)
    aliases: dict[PurePosixPath, list[str]] = {}
    meter = Meter(task, total=None)
    for source in sources:
        task.raise_if_cancelled()
        if isinstance(source, FileFailure):
            continue
        with suppress(BadFileError, OSError, *ZIP_DAMAGE):
            if source.path.name in _ACCOUNT_FIELDS:
                _look_for_account(Document(source, meter), context.accounts)
            elif ROLLOUT_NAME.fullmatch(source.path.name):
                header = parsed_object(next(filter(str.strip, Document(source, meter).lines()), ""))
                context.codex_threads.learn(source.path, as_object(header.get("payload")))
            source.stream.seek(0)
            if source.path.name in LISTINGS:
                workspace = context.workspaces.setdefault(source.path.parent, SlackWorkspace())
                workspace.learn(Document(source, meter))
            elif markdown.has_note_suffix(source.path):
                document = Document(source, meter)
                if detect(document) is markdown.FORMAT:
                    aliases |= markdown.index_entry(document)
            else:
                _look_for_export(source, meter, context.export_folders)
    notes = [path for path in aliases if not context.export_around(path)]
    if not all(map(markdown.is_readme, notes)):
        for path in notes:
            context.notes.add(path, aliases[path])
    return context


def _look_for_account(document: Document, accounts: dict[PurePosixPath, str]) -> None:
    users = document.preview
    if len(users) == 1 and (account := as_id(users[0].get(_ACCOUNT_FIELDS[document.path.name]))):
        accounts[document.path.parent] = account


def _look_for_export(source: InputFile, meter: Meter, folders: set[PurePosixPath]) -> None:
    candidates = {
        log_format.name: folder
        for log_format in FORMATS
        if log_format.export_folder
        and (match := log_format.export_folder.match(source.name))
        and (folder := PurePosixPath(match[1])) not in folders
    }
    if candidates and (found := candidates.get(detect(Document(source, meter)).name)):
        folders.add(found)
