"""What a reader sees of Markdown, reStructuredText and HTML, and where in the file each part is."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from morphlex.errors import ChoiceError
from morphlex.formats import html

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

MARKUP = "morphlex:markup"  # a stored field
MARKUP_OF_SUFFIX = {
    **dict.fromkeys([".md", ".markdown"], "markdown"),
    ".rst": "rst",
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
}
_FRONT_MATTER = re.compile(r"---\r?\n(?=\w[\w-]*:)(?:.*\n){1,100}?---\r?\n")
_FRONT_TITLE = re.compile(r"^title:[ \t\"']*(.*?)[ \t\"']*\r?$", re.MULTILINE)
_DIRECTIVE = re.compile(r"\.\. [\w:.+-]+?::[ \t]*|^[ \t]+:[\w -]+:", re.MULTILINE)
_ROLE = re.compile(r":[\w:.+-]+:`[~!]?([^`<]*)[^`]*`")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


class Place(NamedTuple):
    offset: int  # in the plain text
    line: int  # in the file, from 1
    section: str


class PlainPage(NamedTuple):
    text: str
    title: str = ""
    anchors: tuple[Place, ...] = ()

    def anchor(self, offset: int) -> Place:
        """The line and the section at an offset."""
        place = bisect_right(self.anchors, offset, key=attrgetter("offset"))
        start, line, section = self.anchors[place - 1] if place else Place(0, 1, "")
        return Place(offset, line + self.text.count("\n", start, offset), section)


def page_of(text: str, markup: str | None) -> PlainPage:
    if markup is None:
        return PlainPage(text)
    if markup not in list(READERS):
        raise ChoiceError.among("markup", markup, READERS)
    return READERS[markup](text)


class _Blocks:
    def __init__(self) -> None:
        self.title = self._section = ""
        self._texts: list[str] = []
        self._anchors: list[Place] = []
        self._length = 0

    def add(self, text: str, line: int | None, is_heading: bool = False) -> None:
        if not text.strip():
            return
        if is_heading:
            self._section = " ".join(text.split())
        line = line or (self._anchors[-1].line if self._anchors else 1)
        self._anchors.append(Place(self._length, line, self._section))
        self._texts.append(text.rstrip())
        self._length += len(self._texts[-1]) + 2

    def page(self) -> PlainPage:
        first = self._anchors[0].section if self._anchors else ""
        return PlainPage("\n\n".join(self._texts), self.title or first, tuple(self._anchors))


def _markdown(text: str) -> PlainPage:
    blocks = _Blocks()
    if front := _FRONT_MATTER.match(text):
        title = _FRONT_TITLE.search(front[0])
        blocks.title = title[1] if title else ""
        text = "\n" * front[0].count("\n") + text[front.end() :]
    is_heading, line = False, 1
    for token in _markdown_parser().parse(text):
        line = token.map[0] + 1 if token.map else line
        if token.type == "inline":
            blocks.add(_inline_text(token), line, is_heading)
        elif token.type == "fence":
            blocks.add(token.content, line + 1)
        elif token.type == "code_block":
            blocks.add(token.content, line)
        elif token.type == "html_block":
            blocks.add(_html(token.content).text, line)
        is_heading = token.type == "heading_open"
    return blocks.page()


@cache
def _markdown_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable(["table", "strikethrough"])


def _inline_text(token: "Token") -> str:
    if token.children:
        return "".join(map(_inline_text, token.children))
    if token.type == "html_inline":
        return " " if token.content.lower().startswith("<br") else ""
    return "\n" if token.type in ("softbreak", "hardbreak") else token.content


def _rst(text: str) -> PlainPage:
    from docutils import nodes
    from docutils.parsers.rst import Parser
    from docutils.utils import new_document

    document = new_document("", _rst_settings())
    try:
        Parser().parse(text, document)
    except RecursionError:
        return PlainPage(text)
    blocks = _Blocks()

    def seen(node: nodes.Node) -> str:
        """Sphinx has roles that docutils doesn't know."""
        if isinstance(node, nodes.problematic):
            return _ROLE.sub(r"\1", node.astext())
        return "".join(map(seen, node.children)) if node.children else node.astext()

    def read(node: nodes.Node) -> None:
        if isinstance(node, nodes.system_message):  # with the text of an unknown directive
            for source in node.findall(nodes.literal_block):
                if source.astext().startswith("..") and node["type"] == "ERROR":
                    blocks.add(
                        _ROLE.sub(r"\1", _DIRECTIVE.sub("", source.astext())), node.get("line")
                    )
        elif isinstance(node, nodes.title) and isinstance(node.parent, nodes.section):
            blocks.add(seen(node), node.line and node.line - 1, is_heading=True)  # the underline's
        elif isinstance(node, nodes.Invisible | nodes.raw):
            return
        elif isinstance(node, nodes.TextElement):
            blocks.add(seen(node), node.line)
        else:
            for child in node.children:
                read(child)

    read(document)
    return blocks.page()


@cache
def _rst_settings() -> Any:
    """A document may name other files and addresses, which must not be read."""
    from docutils.frontend import get_default_settings
    from docutils.parsers.rst import Parser

    settings = get_default_settings(Parser)
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.report_level = settings.halt_level = 5  # neither print nor stop
    settings.syntax_highlight, settings.line_length_limit = "none", 10**9
    return settings


class _Outline(html.Page):
    def __init__(self) -> None:
        super().__init__()
        self.title = ""
        self.lines: list[int] = []  # for each part of the text
        self.headings: dict[int, str] = {}  # by their first part
        self._opened = 0

    def handle_starttag(self, tag: str, attrs: object) -> None:
        super().handle_starttag(tag, attrs)
        if tag == "title" or tag in _HEADINGS:
            self._opened = len(self.text)

    def handle_endtag(self, tag: str) -> None:
        super().handle_endtag(tag)
        if tag == "title" or tag in _HEADINGS:
            words = " ".join("".join(self.text[self._opened :]).split())
            if tag == "title":
                self.title = self.title or words
            elif words:
                self.headings[self._opened] = words

    def handle_data(self, data: str) -> None:
        for number, line in enumerate(re.split("(?<=\n)", data), self.getpos()[0]):
            super().handle_data(line)
            self.lines += [number] * (len(self.text) - len(self.lines))


def _html(text: str) -> PlainPage:
    outline = _Outline()
    outline.feed(text)
    outline.close()
    anchors, offset, section = [], 0, ""
    for number, (part, line) in enumerate(zip(outline.text, outline.lines, strict=True)):
        section = outline.headings.get(number, section)
        anchors.append(Place(offset + len(part) - len(part.lstrip()), line, section))
        offset += len(part)
    title = outline.title or next(iter(outline.headings.values()), "")
    return PlainPage("".join(outline.text), title, tuple(anchors))


READERS: dict[str, Callable[[str], PlainPage]] = {"markdown": _markdown, "rst": _rst, "html": _html}
