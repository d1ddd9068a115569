"""A Word document from Markdown, laid out for printing."""

import io
from pathlib import Path

import docx
from docx.document import Document
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm, Pt, RGBColor
from docx.table import Table
from docx.text.paragraph import Paragraph

from ..pandoc import pandoc

SIZES = {"Normal": 11, "Heading 1": 18, "Heading 2": 14, "Heading 3": 11}


def word(title: str, markdown: str, pictures: Path) -> bytes:
    """A4 pages, each with the title and its number at the foot. A ``#`` heading starts a page."""
    document = docx.Document(io.BytesIO(pandoc(f"# Title\n\n{markdown}", "docx", pictures)))
    document.paragraphs[0].text = title  # Set here, so that it is not read as Markdown.
    for name, size in SIZES.items():
        font = next(style for style in document.styles if style.name.title() == name).font
        font.size, font.color.rgb = Pt(size), RGBColor(0, 0, 0)
    for paragraph in document.paragraphs[1:]:
        paragraph.paragraph_format.page_break_before = _style(paragraph) == "Heading 1" or None
    spacing = document.styles["Body Text"].paragraph_format
    spacing.space_before = spacing.space_after = Pt(4)

    page = document.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2)
    page.header_distance = page.footer_distance = Cm(1)
    footer = page.footer.paragraphs[0]
    footer.text = f"{title}, page "
    page.footer.part.element[0].append(parse_xml(f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"/>'))

    _rule_tables(document)
    _keep_sections_whole(document)
    document.save(file := io.BytesIO())
    return file.getvalue()


def _rule_tables(document: Document) -> None:
    """Give pandoc's style for tables a thin line above and below each row, and keep rows whole."""
    sides = ("top", "bottom", "insideH")
    lines = "".join(f'<w:{side} w:val="single" w:sz="4" w:color="999999"/>' for side in sides)
    margins = document.styles["Table"].element.find(f"{qn('w:tblPr')}/{qn('w:tblCellMar')}")
    margins.addprevious(parse_xml(f"<w:tblBorders {nsdecls('w')}>{lines}</w:tblBorders>"))
    for row in document.element.iter(qn("w:tr")):
        row.get_or_add_trPr().insert(0, parse_xml(f"<w:cantSplit {nsdecls('w')}/>"))


def _keep_sections_whole(document: Document) -> None:
    """Let a page break only before a heading, so that a question stays with its picture and its room."""
    blocks = list(document.iter_inner_content())
    for block, following in zip(blocks, [*blocks[1:], blocks[0]], strict=True):  # The first is a heading.
        ends = _style(following).startswith("Heading")
        if isinstance(block, Paragraph):
            block.paragraph_format.keep_with_next = _style(block).startswith("Heading") or not ends
        else:
            rows = list(block.rows)
            if ends:
                rows.pop()
            for cell in (cell for row in rows for cell in row.cells):
                for paragraph in cell.paragraphs:
                    paragraph.paragraph_format.keep_with_next = True


def _style(block: Paragraph | Table) -> str:
    return block.style.name.title() if block.style else ""
