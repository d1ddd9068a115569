"""Size of a student's install, and the wait for the first lesson's first result, against an earlier commit.

    python tests/benchmarks/start.py COMMIT [REPEATS]

Each start is from a fresh checkout and an empty cache. The clock runs from `uv run labkit start` until the
first lesson's first cell has run in Chromium, which is already open, as a student's browser would be.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

FIRST = "00-start/01-first-model.ipynb"
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
OFFLINE = {
    "extension_manager": "readonly",
    "news_url": None,
    "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
}


def measure(commit, folder, page):
    archive = subprocess.run(["git", "archive", commit], capture_output=True, check=True).stdout
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    settings = {"LabApp": OFFLINE | {"open_browser": False}, "ServerApp": {"open_browser": False}}
    (folder / "jupyter_server_config.json").write_text(json.dumps(settings))
    own = ["UV_CACHE_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR", "MPLCONFIGDIR"]
    env = os.environ | {name: str(folder / name) for name in own} | {"JUPYTER_CONFIG_DIR": str(folder)}
    env.pop("PYTHONDONTWRITEBYTECODE", None)  # containers often set it, and a student's computer does not
    log, started = folder / "log.txt", time.perf_counter()
    with log.open("wb") as output:
        server = psutil.Popen(["uv", "run", "labkit", "start"], cwd=folder, env=env, stderr=output)
    try:
        while not (found := re.search(r"(http://[\w.]+:\d+)/lab\S*(\?token=\w+)\s", log.read_text())):
            assert server.poll() is None, log.read_text()
            time.sleep(0.05)
        serving = time.perf_counter() - started
        page.goto(f"{found[1]}/lab/tree/{FIRST}{found[2]}")
        page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()
        cell = page.locator(".jp-CodeCell").first
        cell.locator(".cm-content").click()
        page.keyboard.press("Shift+Enter")
        cell.locator(".jp-InputPrompt", has_text="*").wait_for()
        cell.locator(".jp-InputPrompt", has_text="1").wait_for()
        clock = time.perf_counter() - started
        assert "Survived" in cell.locator(".jp-OutputArea").inner_text()
    finally:
        for process in [*server.children(recursive=True), server]:
            process.kill()
    size = sum(path.lstat().st_blocks * 512 for path in (folder / ".venv").rglob("*"))
    print(f"{commit}: {size / 1e6:.0f} MB, serving after {serving:.1f} s, first result after {clock:.1f} s")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[LOOPBACK_ONLY])
        for commit in ["HEAD", sys.argv[1]] * int((sys.argv[2:] or [1])[0]):
            with tempfile.TemporaryDirectory() as scratch, browser.new_context() as context:
                context.set_default_timeout(120_000)
                measure(commit, Path(scratch), context.new_page())
