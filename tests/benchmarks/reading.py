"""Time lk.read against pandas, which is told each file's dialect: python tests/benchmarks/reading.py"""

import argparse
import csv
import tempfile
import timeit
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import labkit as lk


def survey(n, rng):
    table = pd.DataFrame({f"x{i}": rng.normal(50, 20, n).round(4) for i in range(5)})
    city = rng.choice(["New York", "São Paulo", "Oslo", "Cape Town"], n)
    return table.assign(age=rng.integers(18, 90, n), city=city, y=rng.choice(["yes", "no"], n))


def read_suffixed(path):
    table = pd.read_csv(path)
    share, mass = table["share"].str.removesuffix("%"), table["mass"].str.removesuffix(" kg")
    return table.assign(share=share.astype(float) / 100, mass=mass.astype(float))


def files(n, rng):
    """Each file's name, its bytes, and pandas' way to the same table."""
    table = survey(n, rng)
    gaps = table.mask(rng.random(table.shape) < 0.05)
    clean = table.to_csv(index=False)
    yield "clean", clean.encode(), pd.read_csv
    named = table.assign(person=[f"P{i}" for i in range(n)])
    yield "identifiers", named.to_csv(index=False).encode(), pd.read_csv
    yield "gaps", gaps.to_csv(index=False).encode(), pd.read_csv
    from_r = gaps.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC).replace('""', "NA")
    yield "from R", from_r.encode(), pd.read_csv
    untidy = gaps.to_csv(sep=";", decimal=",", na_rep="#N/A", index=False, lineterminator="\r\n")
    peer = partial(pd.read_csv, sep=";", decimal=",", skiprows=2)
    yield "title, decimal commas", f"Enquête\r\n\r\n{untidy}".encode("utf-8-sig"), peer
    yield "Windows encoding", clean.encode("cp1252"), partial(pd.read_csv, encoding="cp1252")
    yield "footnote", f"{clean}\nSource: a survey\n".encode(), partial(pd.read_csv, nrows=n)
    grouped = table.assign(pay=(1000 * table["x0"]).map("{:,.2f}".format))
    yield "thousands separators", grouped.to_csv(index=False).encode(), partial(pd.read_csv, thousands=",")
    suffixed = table.assign(share=table["x0"].map("{:.2f}%".format), mass=table["x1"].map("{:.3f} kg".format))
    yield "percentages, units", suffixed.to_csv(index=False).encode(), read_suffixed
    rows = table.drop(columns="city").astype(str)
    aligned = "".join(
        "".join(f"{cell:>10}" for cell in row) + "\n" for row in [rows.columns, *rows.to_numpy()]
    )
    yield "aligned with spaces", aligned.encode(), partial(pd.read_csv, sep=r"\s+")


def compare(name, path, peer):
    runs = [[timeit.timeit(partial(read, path), number=1) for read in (lk.read, peer)] for _ in range(7)]
    ours, theirs = 1000 * np.min(runs, axis=0)
    print(f"{name:22} lk.read {ours:6.1f} ms, pandas {theirs:6.1f} ms, ratio {ours / theirs:.2f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=7)
    options = parser.parse_args()
    warnings.simplefilter("ignore")  # the notes on footnotes and units
    rng = np.random.default_rng(options.seed)
    with tempfile.TemporaryDirectory() as folder:
        text, sheet = Path(folder, "table.csv"), Path(folder, "table.xlsx")
        for name, content, peer in files(options.rows, rng):
            text.write_bytes(content)
            compare(name, text, peer)
        survey(min(options.rows, 20_000), rng).to_excel(sheet, index=False)
        compare("sheet", sheet, partial(pd.read_excel, engine="calamine"))
