import threading

from labkit.teach import warm_up


def test_it_compiles_the_libraries_and_runs_none_of_the_learner_s_files(tmp_path, monkeypatch):
    (tmp_path / "pandas.py").write_text("open('ran', 'w')", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path / "compiled"))
    before = set(threading.enumerate())
    warm_up.warm_up()
    for thread in set(threading.enumerate()) - before:
        thread.join()
    assert not (tmp_path / "ran").exists()
    assert list((tmp_path / "compiled").glob("**/labkit/display/plot/curves.*.pyc"))  # the last that it needs
