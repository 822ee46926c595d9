"""The program of the PyInstaller bundle. It is `amem`, and also stands in for the interpreter
that the app starts its other processes with."""

import multiprocessing
import runpy
import sys


def main() -> None:
    multiprocessing.freeze_support()
    module = "amem_desktop"
    match sys.argv[1:4]:
        case ["-P", "-m", name] if name.startswith("amem_desktop."):
            module = name
            del sys.argv[1:4]
    runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main()
