"""Starting a kernel of this environment's Python."""

import sys
from contextlib import suppress
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

TRIES = 3


def start_kernel(client: NotebookClient, **options: Any) -> None:
    """Give ``client`` a kernel that replies. Stop it with ``cleanup_kc=True``. ``options`` are Popen's.

    A kernel's ports are chosen before it starts. If another takes one meanwhile, it needs a new start.
    """
    for _ in range(TRIES):
        kernels = KernelSpecManager(kernel_dirs=[])  # leaves only the kernel of this environment
        client.km = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=kernels, log=client.log)
        client.start_new_kernel(**options)
        with suppress(RuntimeError):
            client.start_new_kernel_client()
            return
    raise OSError(f"A Python kernel would not start from {sys.executable}.")
