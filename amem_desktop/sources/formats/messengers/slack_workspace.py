"""The people and channels that a Slack export lists beside its messages."""

from dataclasses import dataclass, field
from typing import Any

from amem_desktop.sources.files.document import Document, Record
from amem_desktop.sources.formats.common.fields import as_list, as_object, as_text
from amem_desktop.sources.formats.common.shapes import WHOLE
from amem_desktop.text.strings import clean_text

_PEOPLE = ("users.json", "org_users.json")
LISTINGS = (*_PEOPLE, "channels.json", "groups.json", "dms.json", "mpims.json")


@dataclass(frozen=True)
class Channel:
    id: str
    name: str  # empty for direct messages
    members: tuple[str, ...]


@dataclass
class SlackWorkspace:
    team: str = ""
    names: dict[str, str] = field(default_factory=dict)  # of people and channels, by id
    channels: dict[str, Channel] = field(default_factory=dict)  # by folder name

    def learn(self, listing: Document) -> None:
        for record in listing.records(WHOLE):
            fields = as_object(record.value) if isinstance(record, Record) else {}
            identity, name = as_text(fields.get("id")), clean_text(as_text(fields.get("name")))
            if not identity:
                continue
            if listing.path.name in _PEOPLE:
                self.team = self.team or as_text(fields.get("team_id"))
                name = profile_name(fields.get("profile")) or profile_name(fields)
            else:
                members = tuple(map(as_text, as_list(fields.get("members"))))
                self.channels[name or identity] = Channel(identity, name, members)
            self.names[identity] = name

    def title_of(self, channel: Channel) -> str:
        if channel.name and not channel.name.startswith("mpdm-"):
            return f"#{channel.name}"
        return ", ".join(self.names.get(member) or member for member in channel.members)


def profile_name(profile: Any) -> str:
    names = (as_text(as_object(profile).get(key)) for key in ("display_name", "real_name", "name"))
    return next(filter(None, map(str.strip, names)), "")
