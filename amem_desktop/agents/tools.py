"""The tools through which agents use memories. A tool's docstring is what an agent reads."""

from typing import Annotated, Any, TypeAlias

from annotated_types import Ge, Le

from amem_desktop.agents.access import AgentAccess
from amem_desktop.jobs.task import Task
from amem_desktop.notes.edits import Edits
from amem_desktop.notes.records import Note, NoteEdit, Relation
from amem_desktop.operations import Effect, RequestId, operation
from amem_desktop.sources.records import Turn
from amem_desktop.text.passages import best_passage
from amem_desktop.text.strings import both_ends, one_line
from amem_desktop.vault.changes import Caller
from amem_desktop.vault.settings import ModelChoice

Result: TypeAlias = dict[str, Any]
Tags: TypeAlias = list[str] | str | None
Limit: TypeAlias = Annotated[int, Ge(1), Le(50)]

_GIST, _PAGE, _TURN = 300, 4000, 1000
_MOST_TURNS = 50


class MemoryTools:
    def __init__(self, access: AgentAccess, edits: Edits) -> None:
        self._access, self._edits = access, edits

    @operation(Effect.ADDS, agents=True)
    def add_memory(
        self, content: str, caller: Caller, request: RequestId, tags: Tags = None
    ) -> Result:
        """Remember one self-contained fact, decision or lesson. It is searchable at once."""
        note = self._access.add(caller, content, _listed(tags or []), request)
        return {"id": note.id}

    @operation(Effect.READS, agents=True)
    def search_memories(
        self, query: str, choice: ModelChoice, work: Task, limit: Limit = 5
    ) -> Result:
        """Find memories by words and meaning, exact matches first. get_memory gives one in full.
        The query may have "a phrase", -word, from:NAME, in:TITLE, tag:TAG, before:DATE,
        after:DATE and on:DATE."""
        found = self._access.search(query, limit, choice, work)
        memories, origins = [], self._access.origins(h.turn.id for h in found.hits if h.turn)
        for hit in found.hits:
            about = _brief(hit.note) if hit.note else {"id": None}
            if turn := hit.turn:
                about |= {"author": turn.speaker, "time": turn.time, "turn_id": turn.source_id}
                about |= named(origins.get(turn.id))
            text = hit.note.content if hit.note and not hit.note.is_summary else hit.text
            gist = one_line(best_passage(text, query, _GIST), _GIST + 2)
            memories.append(about | {"content": gist, "exact": hit.is_exact})
        hint = found.warning or ("" if memories else self._why_nothing())
        return {"memories": memories} | ({"note": hint} if hint else {})

    @operation(Effect.READS, agents=True)
    def get_memory(self, id: int, offset: Annotated[int, Ge(0)] = 0) -> Result:
        """Read one memory. If the result has next_offset, pass that as offset for the rest."""
        note = self._access.get(id)
        more = {"next_offset": offset + _PAGE} if len(note.content) > offset + _PAGE else {}
        described = {"context": note.context, "keywords": note.keywords, "locked": note.locked}
        facts = [{"id": fact.id, "text": fact.text} for fact in self._access.facts(note)]
        page = {"title": note.title, "content": note.content[offset : offset + _PAGE]}
        return self._briefs([note])[0] | page | described | {"facts": facts} | more

    @operation(Effect.READS, agents=True)
    def list_memories(
        self, limit: Limit = 10, before: int | None = None, tag: str | None = None
    ) -> Result:
        """List the latest memories. Pass the last id as `before` for earlier ones."""
        return {"memories": self._briefs(self._access.latest(limit, before, tag))}

    @operation(Effect.DESTROYS, agents=True)
    def update_memory(
        self, id: int, caller: Caller, content: str | None = None, tags: Tags = None
    ) -> Result:
        """Replace a memory's content or tags. The old version stays in its history."""
        edit = NoteEdit(content, tags=None if tags is None else tuple(_listed(tags)))
        return _brief(self._access.update(caller, id, edit))

    @operation(Effect.DESTROYS, agents=True)
    def delete_memory(self, id: int, caller: Caller, request: RequestId) -> Result:
        """Archive a memory. The user can restore it."""
        self._access.delete(caller, id, request)
        return {"id": id, "deleted": True}

    @operation(Effect.DESTROYS, agents=True)
    def link_memories(
        self,
        source: int,
        target: int,
        caller: Caller,
        relation: Relation = Relation.SAME_TOPIC,
        reason: str = "",
    ) -> Result:
        """Link two memories, as "<source> <relation> <target>", or replace the link they have."""
        self._access.require_linkable(source, target)
        self._edits.link(source, target, relation, reason, caller)
        return {"source": source, "target": target, "relation": relation}

    @operation(Effect.READS, agents=True)
    def get_related(self, id: int, work: Task, limit: Limit = 10) -> Result:
        """The memories linked to one. Each link reads "<from> <relation> <the other>"."""
        linked = self._access.related(id, work)[:limit]
        links = (
            {"relation": n.link.relation, "from": n.link.source, "reason": n.link.reason}
            for n in linked
        )
        briefs = self._briefs([each.note for each in linked])
        return {"memories": [brief | link for brief, link in zip(briefs, links, strict=True)]}

    @operation(Effect.READS, agents=True)
    def get_source(self, id: int, around: Annotated[int, Ge(0), Le(5)] = 1) -> Result:
        """The conversation turns that a memory came from, with so many before and after."""
        turns = self._access.source(id, around)[:_MOST_TURNS]
        hint = {} if turns else {"note": "It was written directly, not taken from a conversation."}
        return {"turns": [_turn(each) for each in turns]} | hint

    @operation(Effect.READS, agents=True)
    def get_workspace(self, section: str | None = None, limit: Limit = 50) -> Result:
        """What is true now about the user, kept from shared conversations."""
        entries = self._access.workspace()
        chosen = [each for each in entries if section in (None, each.section)]
        origins = self._access.origins(each.first_source for each in chosen[-limit:])
        return {
            "entries": [
                {"id": e.id, "section": e.section, "content": one_line(e.content, _GIST)}
                | named(origins.get(e.first_source))
                for e in chosen[-limit:]
            ],
            "sections": sorted({each.section for each in entries}),
            "left_out": max(len(chosen) - limit, 0),
        }

    @operation(Effect.READS, agents=True)
    def get_status(self) -> Result:
        """How many memories and episodes you can use, and how much is hidden."""
        return vars(self._access.status())

    def _briefs(self, notes: list[Note]) -> list[Result]:
        origins = self._access.origins(note.first_source for note in notes)
        return [_brief(note) | named(origins.get(note.first_source)) for note in notes]

    def _why_nothing(self) -> str:
        if not self._access.status().hidden_conversations:
            return ""
        return "Imported chats are hidden until the user shares them (Connect, or `amem share`)."


def named(origin: tuple[int, str] | None) -> Result:
    """The fields that say which conversation something is from."""
    if origin is None:
        return {}
    return {"conversation": one_line(origin[1], 80), "conversation_number": origin[0]}


def _listed(tags: list[str] | str) -> list[str]:
    """Some clients send a list as one string."""
    return tags.split(",") if isinstance(tags, str) else tags


def _brief(note: Note) -> Result:
    about = {"author": note.speaker or "user", "time": note.time, "tags": note.tags}
    return {"id": note.id, "content": one_line(note.content, _GIST)} | about


def _turn(turn: Turn) -> Result:
    about = {"speaker": turn.speaker, "time": turn.time}
    about |= named((turn.conversation_id, turn.conversation))
    return {"turn_id": turn.source_id, "text": both_ends(turn.text, _TURN)} | about
