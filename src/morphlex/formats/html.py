"""The text of a web page."""

import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser

_BLOCKS = frozenset(
    """address article aside blockquote body button caption center dd details dialog div dl dt
    fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu
    nav ol option p pre section summary table td textarea th title tr ul""".split()
)
_UNSEEN = frozenset("script style template noscript iframe svg".split())
_SPACE = re.compile(r"[ \t\n\r\f]+")


class Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.text: list[str] = []
        self._unseen: list[str] = []  # the open elements whose content is not shown
        self._is_preformatted = self._has_text = False
        self._gap = ""  # the white space that is owed before the next text

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _UNSEEN:
            self._unseen.append(tag)
        elif tag == "br" and not self._unseen:
            self._gap = "\n\n" if "\n" in self._gap else "\n"
        self._is_preformatted |= tag == "pre"
        self._end_paragraph(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in self._unseen:
            del self._unseen[self._unseen.index(tag) :]
        self._is_preformatted &= tag != "pre"
        self._end_paragraph(tag)

    def handle_data(self, data: str) -> None:
        if self._unseen:
            return
        if self._is_preformatted:
            self._add(data)
            return
        data = _SPACE.sub(" ", data)
        if data.startswith(" "):
            self._gap = self._gap or " "
        if data.strip(" "):
            self._add(data.strip(" "))
            self._gap = " " if data.endswith(" ") else ""

    def _add(self, text: str) -> None:
        self.text.append(self._gap + text if self._has_text else text)
        self._gap, self._has_text = "", True

    def _end_paragraph(self, tag: str) -> None:
        if tag in _BLOCKS and not self._unseen:
            self._gap = "\n\n"


def text_of(markup: Iterable[str]) -> Iterator[str]:
    """What a reader sees, with a blank line between block elements. Both come in blocks."""
    page = Page()
    for block in markup:
        page.feed(block)
        if page.text:
            yield "".join(page.text)
            page.text.clear()
    page.close()
    yield "".join(page.text)
