"""How much memory the process holds."""

import ctypes
import gc
import os
from pathlib import Path

from PySide6.QtWidgets import QApplication


class _Heap(ctypes.Structure):
    """glibc's struct mallinfo2."""

    _NAMES = "arena ordblks smblks hblks mapped usmblks fsmblks used free keepcost"
    _fields_ = tuple((name, ctypes.c_size_t) for name in _NAMES.split())


def memory_line(session):
    """This needs Linux and glibc, which keeps freed memory resident for later use."""
    gc.collect()
    resident = int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = _Heap
    heap = mallinfo()
    return (
        f"{resident >> 20} MB resident, heap {heap.used + heap.mapped >> 20} MB in use and "
        f"{heap.free >> 20} MB free, {len(gc.get_objects()):,} objects, "
        f"{len(QApplication.allWidgets())} widgets, {len(session.waiting)} scenes waiting"
    )
