"""The kinds of job in a vault's queue. Each comment says what the job's id refers to."""

from enum import StrEnum


class JobKind(StrEnum):
    DRAFT = "draft"  # a turn: embed its first passage and, unless it is small talk, make a note
    VECTOR = "vector"  # a drafted turn: embed its first passage with a new embedder
    PASSAGES = "passages"  # a long turn: embed its other passages
    EMBED = "embed"  # a note whose text has changed
    LINK = "link"  # a typed note: embed it and link it to similar notes
    REFINE = "refine"  # a note for the language model
