"""JupyterLab, opened on a learner's folder or a class's."""

import os
from pathlib import Path
from typing import Any

from jupyterlab.labapp import LabApp


def open_lab(folder: Path) -> None:
    """Serve ``folder`` until stopped, and open the contents."""
    # JupyterLab sets this in its own terminals.
    if (served := os.environ.get("JUPYTER_SERVER_ROOT")) and folder.is_relative_to(Path(served).resolve()):
        print("It is in the JupyterLab that you have open. Close and reopen any notebook that was refreshed.")
        return
    os.chdir(folder)
    server_for(folder, "lab/tree/contents.ipynb").start()


def server_for(folder: Path, page: str) -> Any:
    """A server with Jupyter's own token, address and port, which opens ``page`` when it is started."""
    # Otherwise a kernel that the user once installed as "python3", without labkit, could be chosen.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    # In a container there is often no user but root.
    options = ["--allow-root", f"--LabApp.default_url=/{page}", f"--ServerApp.root_dir={folder}"]
    server = LabApp.initialize_server(argv=options)
    # No extension of ours needs JupyterLab to be rebuilt, and asking holds up the first page.
    server.web_app.settings["page_config_data"]["buildCheck"] = False
    return server
