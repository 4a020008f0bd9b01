"""The peak memory of a job's processes together, with each shared page counted once."""
import contextlib
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

LEAST_PAUSE = 0.005


class MemoryWatch:
    """Samples the sum of Pss, which divides each page among the processes that map it.

    A peak between two samples is missed. The watch slows the job down, so it is not for timed runs.
    """

    def __init__(self, program: Path) -> None:
        self.program = str(program.resolve())
        self.peak_bytes = 0
        self.most_processes = 0

    def sample(self, launcher: psutil.Process) -> None:
        """The processes stand still, or a page that one maps meanwhile would count over again."""
        stopped, total = [], 0
        try:
            for process in launcher.children(recursive=True):
                with contextlib.suppress(psutil.Error):
                    if process.exe() == self.program:
                        process.suspend()
                        stopped.append(process)
            for process in stopped:
                with contextlib.suppress(psutil.Error):
                    total += process.memory_full_info().pss
        finally:
            for process in stopped:
                with contextlib.suppress(psutil.Error):
                    process.resume()
        self.peak_bytes = max(self.peak_bytes, total)
        self.most_processes = max(self.most_processes, len(stopped))

    @contextlib.contextmanager
    def __call__(self, launcher: int) -> Iterator[None]:
        """Watches those of the launcher's descendants that run the program."""
        ended = threading.Event()

        def watch(process: psutil.Process) -> None:
            pause = LEAST_PAUSE
            while not ended.wait(pause):
                start = time.thread_time()
                with contextlib.suppress(psutil.NoSuchProcess):
                    self.sample(process)
                pause = max(LEAST_PAUSE, (time.thread_time() - start) / 2)

        thread = threading.Thread(target=watch, args=[psutil.Process(launcher)])
        thread.start()
        try:
            yield
        finally:
            ended.set()
            thread.join()
