"""Parse a user's XML within limits, with tags and attribute names in lower case."""

import re
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree  # type: ignore[import-untyped]

from holecard.core.errors import UnreadableError
from holecard.core.text import printable

XML_START = re.compile(r"\s*<(\?xml|!doctype|!--|document\b)", re.IGNORECASE)
MOST_MARKS = 300_000
"""The limit on tags and attributes together."""
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]{0,200}>", re.IGNORECASE)


def parse_xml(text: str) -> Element:
    if text.count("<") + text.count("=") > MOST_MARKS:
        raise UnreadableError(f"XML may hold at most {MOST_MARKS:,} tags and attributes")
    try:
        # The text is decoded already, and a file that was saved again often declares it wrongly.
        root: Element = ElementTree.fromstring(_DECLARATION.sub("", text), forbid_dtd=True)
    except DefusedXmlException:
        raise UnreadableError("XML with a DOCTYPE or entities is not read") from None
    except ParseError as error:
        raise UnreadableError(f"this is not valid XML: {printable(str(error))}") from None
    for element in root.iter():
        element.tag = element.tag.lower()
        element.attrib = {key.lower(): value.strip() for key, value in element.items()}
    return root
