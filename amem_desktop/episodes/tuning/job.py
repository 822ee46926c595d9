"""Running the trainer, and killing it when its task is cancelled."""

import json
import math
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

import msgspec

from amem_desktop.episodes.games import Tuned, Tuning
from amem_desktop.errors import EngineError, InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.system.processes import NO_CONSOLE, module_command

Chat: TypeAlias = list[dict[str, str]]
COMMAND = module_command("amem_desktop.episodes.tuning.trainer")


@dataclass(frozen=True)
class Job:
    tuning: Tuning
    chats: list[Chat]
    held_out: list[Chat]
    output: str

    def run(self, task: Task) -> Tuned:
        pipe = subprocess.PIPE
        with subprocess.Popen(
            COMMAND, stdin=pipe, stdout=pipe, creationflags=NO_CONSOLE
        ) as process:
            try:
                with task.on_cancel(process.kill):
                    return self._follow(process, task)
            finally:
                process.kill()

    def _follow(self, process: subprocess.Popen[bytes], task: Task) -> Tuned:
        assert process.stdin is not None
        assert process.stdout is not None
        with suppress(OSError), process.stdin:  # if it has died, reading its answer says so
            process.stdin.write(msgspec.json.encode(self))
        for line in process.stdout:
            message = json.loads(line) if line.endswith(b"\n") else {}
            if "error" in message:
                raise InvalidRequestError(message["error"])
            if "stage" in message:
                task.report(**message)
            if "after" in message:
                if not math.isfinite(message["after"]):
                    raise InvalidRequestError("Training diverged; lower the learning rate.")
                losses = round(message["before"], 4), round(message["after"], 4)
                counts = len(self.chats), len(self.held_out)
                return Tuned(self.tuning.name, *counts, *losses, message["device"])
        task.raise_if_cancelled()
        raise EngineError(
            f"The training process stopped (exit code {process.wait()}); "
            "the computer may be short of memory."
        )
