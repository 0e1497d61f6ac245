"""HTML and SVG as a tree of elements, so that every text in it is escaped when it is written."""

from xml.etree.ElementTree import Element

from avalon.lab.arena.tables import Rows


def element(tag: str, *content: Element | str, **attributes: object) -> Element:
    """It holds either one text or other elements. `class_` is `class`, and `a_b` is `a-b`."""
    names = (name.rstrip("_").replace("_", "-") for name in attributes)
    made = Element(tag, dict(zip(names, map(str, attributes.values()), strict=True)))
    for part in content:
        if isinstance(part, str):
            made.text = part
        else:
            made.append(part)
    return made


def table(rows: Rows) -> Element:
    heading, *body = rows
    head = element("tr", *(element("th", cell, scope="col") for cell in heading))
    lines = [
        element("tr", element("th", title, scope="row"), *(element("td", cell) for cell in cells))
        for title, *cells in body
    ]
    whole = element("table", element("thead", head), element("tbody", *lines))
    return element("div", whole, class_="report-table", tabindex=0)
