"""Returning freed memory to the system."""

import ctypes
import platform


def give_memory_back() -> None:
    """glibc keeps what a large job has freed."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
