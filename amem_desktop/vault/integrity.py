"""Rules that the schema cannot enforce. Each feature lists its own in `checks.py`."""

from dataclasses import dataclass

_SEQS = "(SELECT seq FROM changes)"


@dataclass(frozen=True)
class Rule:
    what: str
    rows: str  # SQL from FROM on, for the rows that break it; $space names the embedder's vectors
    repair: str = ""  # SQL, only where nothing that the user keeps is touched

    @classmethod
    def repaired_by_deleting(cls, what: str, rows: str) -> "Rule":
        return cls(what, rows, f"DELETE {rows}")


def history_rules(noun: str) -> tuple[Rule, ...]:
    table = f"{noun}_versions"
    return (
        Rule(
            f"{noun} versions that overlap",
            f"""FROM (SELECT *, lead(valid_from) OVER (PARTITION BY id ORDER BY valid_from) AS next
                FROM {table})
            WHERE valid_to <= valid_from OR next < coalesce(valid_to, next + 1)""",
        ),
        Rule(
            f"{noun} versions without their change",
            f"FROM {table} WHERE valid_from NOT IN {_SEQS} OR valid_to NOT IN {_SEQS}",
        ),
    )
