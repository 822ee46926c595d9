"""The scale benchmark builds the vault that it says it does."""

import pytest

from amem_desktop.bench.speed.scale import Scale
from amem_desktop.jobs.task import Task


@pytest.mark.parametrize(("apart", "notes"), [(True, range(300, 301)), (False, range(15, 100))])
def test_turns_become_notes_singly_or_by_subject(tmp_path, apart, notes):
    steps = Scale(tmp_path, 300, Task(), apart=apart, stock_map=False)

    steps.importing()
    steps.linking()

    assert steps.notes in notes
