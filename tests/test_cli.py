import ast
import os
import re
import subprocess
import sys

import pytest

from labkit.cli import main
from labkit.paths import ROOT
from labkit.tables import downloads


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "labkit", "--help"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert "start" in done.stdout
    assert "numpy" not in done.stderr and "nbformat" not in done.stderr


def test_fetch_says_what_is_missing_without_a_traceback(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("LABKIT_DATA", str(tmp_path))
    assert main(["fetch"]) == 1
    message = capsys.readouterr().err
    assert message.startswith("labkit: ") and str(tmp_path / "case2101.rda") in message


def test_fetch_says_where_the_files_went(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(downloads, "_download", lambda source, folder: folder / source.file)
    assert main(["fetch", str(tmp_path)]) == 0
    assert capsys.readouterr().out.endswith(f"data files are in {tmp_path}\n")


@pytest.mark.parametrize(
    "words, module, missing, advice",
    [
        ("mark hw1", "homework.marking", "markupsafe", r"uv run --extra instructor.*\.\[instructor\]"),
        ("book", "book.site", "hatchling", r"uv run --extra book.*pip install -e .*\.\[book\]"),
        ("start --no-launch", "workspace", "nbformat", r"`uv run`.*`pip install \.`"),
        ("build", "build", "jupytext", r"`uv run`.*`pip install \.`"),
    ],
)
def test_a_missing_package_is_named_with_the_way_to_get_it(
    monkeypatch, capsys, words, module, missing, advice
):
    monkeypatch.delitem(sys.modules, f"labkit.teach.{module}", raising=False)
    monkeypatch.setitem(sys.modules, missing, None)
    assert main(words.split()) == 1
    message = capsys.readouterr().err
    assert re.search(f"{missing}.*{advice}", message)
    assert ("instructor" in message) == ("instructor" in advice)


def test_a_name_that_the_output_cannot_encode_is_no_error(tmp_path):
    command = [sys.executable, "-m", "labkit", "start", "Łódź", "--chapters", "0", "--no-launch"]
    windows = os.environ | {"PYTHONIOENCODING": "cp1252", "JUPYTER_DATA_DIR": str(tmp_path)}
    done = subprocess.run(command, cwd=tmp_path, env=windows, capture_output=True, encoding="cp1252")
    assert done.returncode == 0, done.stderr
    assert r"\u0141ód\u017a" in done.stdout


def test_no_text_is_read_or_written_in_the_systems_own_encoding():
    wrong = []
    for path in (ROOT / "labkit").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call) and "encoding" not in (named := [k.arg for k in call.keywords]):
                function, code = ast.unparse(call.func), ast.unparse(call)
                opens = re.fullmatch(r"(.*path\.)?open", function) and not re.search(r"'[rwax]\+?b\+?'", code)
                is_text = function.endswith((".read_text", ".write_text"))
                runs = function.startswith("subprocess.") and "text" in named
                if is_text or runs or opens:
                    wrong.append(f"{path.name}: {code}")
    assert not wrong
