"""Episodes as the erasing dialog lists them."""

from amem_desktop.erasure.records import Erasure
from amem_desktop.service.api import EngineApi
from amem_desktop.text.strings import one_line
from amem_desktop.ui import wording
from amem_desktop.ui.language import counted


def erasable_episodes(engine: EngineApi) -> list[tuple[str, Erasure]]:
    rows = []
    for brief in engine.episodes.briefs():
        about = one_line(brief.title, 60), counted(brief.steps, "step"), one_line(brief.source, 40)
        rows.append((wording.joined(*about), Erasure(records=(("episode", brief.number),))))
    return rows
