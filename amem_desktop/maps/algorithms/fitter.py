"""The process that fits maps, so that a fit can be killed and cannot take the engine with it.

Run as `python -m amem_desktop.atlas.fitter VIEW SETS ROWS COLUMNS`, with that many float32 on
standard input. It answers in lines of JSON: `stage`, `xy` for each set, or `error`.
"""

import json
import os
import sys
import threading
import time
import warnings

import numpy as np

from amem_desktop.maps.algorithms.projection import project
from amem_desktop.maps.records import View

_HEARTBEAT_SECONDS = 0.5


class _Channel:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stream = os.fdopen(os.dup(sys.stdout.fileno()), "w")
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # for whatever a library prints

    def send(self, **message: object) -> None:
        try:
            with self._lock:
                print(json.dumps(message), file=self._stream, flush=True)
        except OSError:
            os._exit(1)  # the engine is gone

    def beat(self) -> None:
        """A write fails once the engine has died, however it died and on any system."""
        while True:
            self.send()
            time.sleep(_HEARTBEAT_SECONDS)


def main(view: View, shape: list[int]) -> None:
    channel = _Channel()
    threading.Thread(target=channel.beat, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)  # any lower, and a busy language model would starve it
    warnings.simplefilter("ignore", UserWarning)  # UMAP's remarks on features that are not used
    try:
        for vectors in np.frombuffer(sys.stdin.buffer.read(), np.float32).reshape(shape):
            xy = project(view, vectors, lambda stage: channel.send(stage=stage))
            channel.send(xy=xy.tolist())
    except Exception as error:
        channel.send(error=str(error) or type(error).__name__)
        raise


if __name__ == "__main__":
    main(View(sys.argv[1]), [int(size) for size in sys.argv[2:]])
