"""Questions as Moodle imports them: Moodle XML."""

import base64
from html import escape
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ...course.questions.bank import Question
from ...course.questions.kinds import Choice, Drawn, Number, Written
from .common_text import margin, prompt, solution, typed

TYPES = {Choice: "multichoice", Number: "numerical", Written: "essay"}
MARKDOWN = MarkdownIt("commonmark").enable("table")
# Moodle's MathJax filter looks for \( and \).
MARKDOWN.use(dollarmath_plugin, allow_digits=False, renderer=lambda tex, _: rf"\({escape(tex)}\)")


def moodle(name: str, questions: dict[Question, list[Drawn]]) -> bytes:
    """Each question is a category of its variants, from which a quiz can take one at random."""
    quiz = Element("quiz")
    for number, (question, variants) in enumerate(questions.items(), 1):
        category = SubElement(quiz, "question", type="category")
        _field(category, "category", f"$course$/top/{name}/{number:02} {question.name}")
        for variant, drawn in enumerate(variants, 1):
            quiz.append(_item(f"{question.lesson} {question.name}, variant {variant}", drawn))
    indent(quiz)
    return tostring(quiz, encoding="UTF-8", xml_declaration=True)


def _item(title: str, drawn: Drawn) -> Element:
    item = Element("question", type=TYPES[type(drawn)])
    _field(item, "name", title)
    if drawn.picture:
        image = f'<img src="@@PLUGINFILE@@/figure.png" alt="{escape(drawn.picture.alt)}" class="img-fluid">'
        text = _html(item, "questiontext", f"{prompt(drawn)}\n\n{image}")
        file = SubElement(text, "file", name="figure.png", path="/", encoding="base64")
        file.text = base64.b64encode(drawn.picture.png()).decode()
    else:
        _html(item, "questiontext", prompt(drawn))
    SubElement(item, "defaultgrade").text = str(drawn.marks)
    if isinstance(drawn, Written):
        _html(item, "generalfeedback", drawn.answer)
        _html(item, "graderinfo", solution(drawn))
        return item

    _html(item, "generalfeedback", next(option.feedback for option in drawn.options if option.right))
    if isinstance(drawn, Choice):
        SubElement(item, "single").text = "true"
        SubElement(item, "shuffleanswers").text = str(drawn.shuffle).lower()
    for option in drawn.options:
        if isinstance(drawn, Choice):
            answer = _html(item, "answer", option.text)
        else:
            answer = _field(item, "answer", typed(option.text))
            SubElement(answer, "tolerance").text = margin(drawn)
        answer.set("fraction", "100" if option.right else "0")
        _html(answer, "feedback", "Yes." if option.right else option.feedback)
    return item


def _field(parent: Element, tag: str, text: str) -> Element:
    field = SubElement(parent, tag)
    SubElement(field, "text").text = text
    return field


def _html(parent: Element, tag: str, markdown: str) -> Element:
    field = _field(parent, tag, MARKDOWN.render(markdown).replace("<table>", '<table class="table w-auto">'))
    field.set("format", "html")
    return field
