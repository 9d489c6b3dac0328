"""Answers in a notebook. Every piece of users' text is escaped."""

import base64
from collections.abc import Iterable, Sequence
from html import escape

MOST_ROWS = 50


def preformatted(text: str) -> str:
    return f"<pre>{escape(text)}</pre>"


def table(caption: str, headings: Sequence[str], rows: Sequence[Iterable[object]]) -> str:
    def line(tag: str, cells: Iterable[object]) -> str:
        texts = ("" if cell is None else escape(str(cell)) for cell in cells)
        return "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for text in texts) + "</tr>"

    body = "".join(line("td", row) for row in rows[:MOST_ROWS])
    more = f"<p>… and {len(rows) - MOST_ROWS:,} more</p>" if len(rows) > MOST_ROWS else ""
    return f"<p><b>{escape(caption)}</b></p><table>{line('th', headings)}{body}</table>{more}"


def picture(svg: str | None) -> str:
    """As an image, since notebooks strip inline SVG from output that they do not trust."""
    if svg is None:
        return ""
    code = base64.b64encode(svg.encode()).decode()
    return f'<img alt="A drawing of the answer" src="data:image/svg+xml;base64,{code}">'


def some(texts: Sequence[str], most: int = 8) -> str:
    return ", ".join(texts[:most]) + (", …" if len(texts) > most else "")
