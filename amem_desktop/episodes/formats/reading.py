"""Reads every episode under a path."""

import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from amem_desktop.episodes.formats.record_shapes import record_shape
from amem_desktop.episodes.formats.tool_calls import ToolLog
from amem_desktop.episodes.formats.trajectories import id_of, read_trajectory, reward_of
from amem_desktop.episodes.records import Episode
from amem_desktop.errors import AmemError, UnreadableLogError
from amem_desktop.jobs.task import Task
from amem_desktop.sources.files.disk import DiskFile, find_files, open_files, shown_name
from amem_desktop.sources.files.document import Document
from amem_desktop.sources.files.problems import BadFileError, FileFailure
from amem_desktop.sources.files.source import Meter
from amem_desktop.sources.formats.coding_agents.claude_code_rows import interjected_turn
from amem_desktop.sources.formats.common.fields import as_list, as_object
from amem_desktop.sources.formats.common.tally import Tally
from amem_desktop.sources.formats.reading import as_bad_file
from amem_desktop.sources.formats.registry import is_side_file
from amem_desktop.sources.records import Skipped

_NO_EPISODE = "it holds neither {id, reward, steps} records nor an agent's tool calls"
_INTERJECTION = "it is a prompt typed during the work, which only a conversation's import keeps"


def read_episodes(path: Path, task: Task) -> Iterator[Episode | Skipped]:
    """Raises UnreadableLogError at the end if there was none."""
    files = find_files(path, task)
    meter = Meter(task, sum(file.size for file in files if isinstance(file, DiskFile)))
    first_skip, has_any = Skipped(shown_name(path), _NO_EPISODE), False
    is_explained, unread = False, Tally()
    for source in open_files(files, task):
        try:
            if isinstance(source, FileFailure):
                raise source.error
            items = list(_read(document := Document(source, meter)))
            unread.merge(document.unread)
        except AmemError:
            raise
        except Exception as error:
            is_clutter = is_side_file(source.name)
            items = [] if is_clutter else [Skipped(source.name, str(as_bad_file(error)))]
        for item in items:
            has_any |= isinstance(item, Episode)
            if isinstance(item, Skipped) and not is_explained:
                first_skip, is_explained = item, True
            yield item
    if not has_any:
        raise UnreadableLogError(f"Cannot import {first_skip.where}: {first_skip.why}.")
    yield from unread.report()


def _read(document: Document) -> Iterator[Episode | Skipped]:
    if not document.starts_like_json and not document.preview:
        raise BadFileError("it is not JSON or JSON Lines" if document.head else "it is empty")
    has_any = False
    for item in _items(document):
        has_any = True
        yield replace(item, source=document.path.name) if isinstance(item, Episode) else item
    if not has_any:
        raise BadFileError(_NO_EPISODE)


def _items(document: Document) -> Iterator[Episode | Skipped]:
    loose = ToolLog(document.path.stem)
    has_trajectories = document.has_record_with("steps")
    for record in document.records(record_shape(document.preview)):
        if isinstance(record, Skipped):
            yield record
            continue
        values = as_list(record.value)
        is_chat = any("role" in as_object(value) for value in values)
        for value in [{"messages": values}] if is_chat else values or [record.value]:
            fields = as_object(value)
            try:
                if isinstance(fields.get("messages"), list) and not as_list(fields.get("steps")):
                    episode = _chat(fields)
                elif has_trajectories or "steps" in fields:
                    episode = read_trajectory(fields)
                else:
                    loose.take(fields)
                    if _is_interjection(fields):
                        document.unread.add(record.where, _INTERJECTION)
                    continue
                yield replace(episode, id=_made_up_id(episode)) if episode.id == "" else episode
            except BadFileError as error:
                yield Skipped(record.where, str(error))
    yield from loose.episodes()


def _is_interjection(row: dict[str, object]) -> bool:
    return row.get("type") == "attachment" and interjected_turn("", row) is not None


def _made_up_id(episode: Episode) -> str:
    """From its start, so that it is the same in a copy of the file."""
    start = episode.task + episode.start + episode.steps[0].action
    return f"{zlib.crc32(start.encode()):08x}"


def _chat(fields: dict[str, object]) -> Episode:
    log = ToolLog("", is_one_episode=True)
    for message in as_list(fields["messages"]):
        log.take(as_object(message))
    if (episode := next(log.episodes(), None)) is None:
        raise BadFileError("it has no tool calls")
    return replace(episode, id=id_of(fields), reward=reward_of(fields))
