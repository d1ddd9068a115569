"""Python compiles a library when it is first imported, which would hold up a new installation's start."""

import subprocess
import sys
from importlib import import_module
from threading import Thread

import psutil

# In the order in which JupyterLab and the first lesson need them.
NEEDED = [
    "jupyterlab.labapp",
    "jupytext",
    "nbconvert",
    "ipykernel.debugger",
    "pandas",
    "matplotlib.pyplot",
    "labkit.display.plot.curves",
]


def warm_up() -> None:
    """Import them in another process, while this one copies the course and starts the server."""
    command = [sys.executable, "-P", "-m", __name__]
    Thread(target=subprocess.run, args=[command], kwargs={"capture_output": True}, daemon=True).start()


if __name__ == "__main__":
    psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS if psutil.WINDOWS else 19)  # only on an idle core
    for name in NEEDED:
        import_module(name)
