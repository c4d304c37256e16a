"""The processes that the benchmarks start."""

import contextlib
import socket
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
SITEWALK = HERE.parent / "sitewalk"


@contextlib.contextmanager
def running(command, **options):
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


@contextlib.contextmanager
def generated_sites(pages, latency_ms, sites, *options):
    """Yields their addresses."""
    with running([sys.executable, HERE / "generated_site.py", str(pages), str(latency_ms), str(sites), *options], stdout=subprocess.PIPE, text=True) as server:
        yield [server.stdout.readline().strip() for _ in range(sites)]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]
