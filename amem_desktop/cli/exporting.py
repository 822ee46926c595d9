"""What the commands that export share."""

from pathlib import Path
from typing import Annotated

import typer

from amem_desktop.cli.shell import print_json, warn
from amem_desktop.text.strings import counted
from amem_desktop.vault.export_records import Exported, Secrets

MaskOption = Annotated[
    bool, typer.Option("--mask-secrets", help="Replace keys, tokens and passwords by [secret].")
]


def secrets_policy(mask: bool) -> Secrets:
    return Secrets.MASK if mask else Secrets.KEEP


def report(
    exported: Exported, unit: str, output: Path, *, mask: bool, as_json: bool, **fields: str
) -> None:
    is_folder = output.is_dir()
    if as_json:
        counts = {f"{unit}s": exported.count, "secrets": exported.secrets}
        counts |= {"written": exported.written, "returned": exported.returned} if is_folder else {}
        print_json({**fields, "path": str(output.absolute()), **counts})
    elif is_folder:
        warn(exported.update_of(output))
    else:
        warn(f"Wrote {counted(exported.count, unit)} to {output}.")
    tell_of_secrets(exported, mask=mask)


def tell_of_secrets(exported: Exported, *, mask: bool) -> None:
    if exported.secrets:
        found = counted(exported.secrets, "secret")
        warn(
            f"Masked {found}."
            if mask
            else f"It holds {found} (keys, tokens or passwords); --mask-secrets masks them."
        )
