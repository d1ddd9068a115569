"""A table of text, with a caption and notes, in each format. Whatever a cell holds stays text."""

import csv
import html
import re
import textwrap
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from ...keywords import choose
from ..tables import NO_MATH

LATEX = {sign: f"\\{sign}" for sign in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "*": "{*}",
    "∞": r"$\infty$",
    "≤": r"$\leq$",
    "≥": r"$\geq$",
    "−": "$-$",
    "μ": r"$\mu$",
}


class Document(NamedTuple):
    caption: str
    headings: list[str]
    rows: list[list[str]]  # a row of one cell names the variable of the rows below it
    notes: list[str]


def write(document: Document, path: Path) -> None:
    writers = {".docx": _write_word, ".tex": _write_latex, ".html": _write_page, ".csv": _write_csv}
    choose("The file's ending", path.suffix.lower(), writers)
    if not path.parent.is_dir():
        raise ValueError(f"There is no folder {str(path.parent)!r} to save in.")

    def on_one_line(texts: list[str]) -> list[str]:
        return [re.sub(r"[\s\x00-\x1f]+", " ", text) for text in texts]

    caption, headings, rows, notes = document
    (caption,), rows = on_one_line([caption]), [on_one_line(row) for row in rows]
    plain = Document(caption, on_one_line(headings), rows, on_one_line(notes))
    writers[path.suffix.lower()](plain, path)


def as_text(document: Document) -> str:
    labels = [f"  {row[0]}" if len(row) > 1 else row[0] for row in document.rows]
    numbers = [row[1:] or [""] * (len(document.headings) - 1) for row in document.rows]
    table = pd.DataFrame(numbers, labels, document.headings[1:]).to_string()
    caption, *notes = (textwrap.fill(text, 100) for text in (document.caption, *document.notes))
    return "\n".join([caption, "", *(line.rstrip() for line in table.splitlines()), "", *notes])


def as_html(document: Document) -> str:
    def line(cells: list[str], tag: str) -> str:
        label, *numbers = map(html.escape, cells)
        if not numbers:
            return f'<tr><th colspan="{len(document.headings)}" style="text-align: left">{label}</th></tr>'
        look = "text-align: right; white-space: nowrap" if tag == "td" else "text-align: right"
        first = f'<{tag} style="text-align: left; padding-left: 1.5em">{label}</{tag}>'
        return "<tr>" + first + "".join(f'<{tag} style="{look}">{each}</{tag}>' for each in numbers) + "</tr>"

    return "\n".join(
        [
            f'<div class="{NO_MATH}">\n<table class="dataframe" style="table-layout: auto">',
            f'<caption style="caption-side: top; text-align: left">{html.escape(document.caption)}</caption>',
            f"<thead>{line(document.headings, 'th')}</thead>\n<tbody>",
            *(line(row, "td") for row in document.rows),
            "</tbody>\n</table>",
            *(f"<p><small>{html.escape(note)}</small></p>" for note in document.notes),
            "</div>",
        ]
    )


def _write_page(document: Document, path: Path) -> None:
    style = (
        "body {font-family: sans-serif; max-width: 62em} table {border-collapse: collapse} caption, td, th "
        "{padding: 0.3em 0.6em} thead, tbody {border-top: 1px solid; border-bottom: 1px solid}"
    )
    head = f'<meta charset="utf-8"><title>{html.escape(document.caption)}</title><style>{style}</style>'
    path.write_text(
        f'<!doctype html>\n<html lang="en">\n{head}\n{as_html(document)}\n</html>\n', encoding="utf-8"
    )


def _write_csv(document: Document, path: Path) -> None:
    lines = [document.headings, *document.rows, [], [document.caption], *([note] for note in document.notes)]
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # the mark tells Excel that it is UTF-8
        # A spreadsheet would run a cell that starts with one of these signs as a formula.
        csv.writer(file).writerows([re.sub(r"^(?=\s*[=+@-])", "'", cell) for cell in line] for line in lines)


def _on_two_lines(heading: str) -> list[str]:
    return re.split(r" (?=\([^(]*$)", heading)


def _write_latex(document: Document, path: Path) -> None:
    def escaped(text: str) -> str:
        return "".join(LATEX.get(letter, letter) for letter in text)

    def line(cells: list[str]) -> str:
        if len(cells) == 1:
            across = rf"{{{len(document.headings)}}}{{@{{}}p{{\linewidth}}@{{}}}}"
            return rf"\addlinespace[2pt]\multicolumn{across}{{\textbf{{{cells[0]}}}}} \\"
        return " & ".join(cells) + r" \\"

    stacked = [r"\\".join(map(escaped, _on_two_lines(heading))) for heading in document.headings]
    columns = r">{\raggedright\arraybackslash\leftskip=0.8em}X" + "r" * (len(document.headings) - 1)
    lines = [
        r"% \input this in a document that has \usepackage{booktabs,tabularx}",
        r"\begin{table}[htbp]",
        rf"\caption{{{escaped(document.caption)}}}",
        r"\smallskip\scriptsize\setlength{\tabcolsep}{2.5pt}",
        rf"\begin{{tabularx}}{{\linewidth}}{{@{{}}{columns}@{{}}}}",
        r"\toprule",
        line([rf"\shortstack[r]{{{heading}}}" for heading in stacked]),
        r"\midrule",
        *(line(list(map(escaped, row))) for row in document.rows),
        r"\bottomrule",
        r"\end{tabularx}",
        *(rf"\par\smallskip {escaped(note)}" for note in document.notes),
        r"\end{table}",
    ]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def _write_word(document: Document, path: Path) -> None:
    import docx
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.oxml.ns import qn
    from docx.shared import Cm, Pt

    file = docx.Document()
    page = file.sections[0]
    page.left_margin = page.right_margin = Cm(2)
    file.core_properties.author = file.core_properties.comments = ""
    font = file.styles["Normal"].font
    font.name, font.size = "Times New Roman", Pt(9)
    file.add_paragraph(document.caption).paragraph_format.keep_with_next = True
    table = file.add_table(0, len(document.headings), "Light Shading")
    for look in file.element.iter(qn("w:tblLook")):  # rules above and below, as in a journal, and no stripes
        look.attrib.update({qn("w:val"): "0620", qn("w:noHBand"): "1", qn("w:firstColumn"): "0"})
    table.autofit = False
    for column, width in zip(table.columns, (2.9, 2.2, 2.2, 3.6, 1.5, 3.6, 1.5), strict=True):
        column.width = Cm(width)
    for texts in (["\n".join(_on_two_lines(each)) for each in document.headings], *document.rows):
        cells = table.add_row().cells
        if len(texts) == 1:
            paragraph = cells[0].merge(cells[-1]).paragraphs[0]
            paragraph.add_run(texts[0]).bold = paragraph.paragraph_format.keep_with_next = True
            continue
        for cell, text in zip(cells, texts, strict=True):
            cell.text = text
            cell.paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.RIGHT
        label = cells[0].paragraphs[0]
        label.alignment, label.paragraph_format.left_indent = WD_ALIGN_PARAGRAPH.LEFT, Cm(0.3)
    for note in document.notes:
        paragraph = file.add_paragraph()
        paragraph.add_run(note).font.size = Pt(8)
        paragraph.paragraph_format.space_before, paragraph.paragraph_format.space_after = Pt(4), Pt(0)
    file.save(str(path))
