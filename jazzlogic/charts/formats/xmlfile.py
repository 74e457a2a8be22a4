"""XML, plain or zipped, read within the limits and without touching any other file."""

import io
import zipfile
import zlib
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from jazzlogic import limits
from jazzlogic.errors import ChartError, LimitError, Place

_ZIP_FAULTS = (
    zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError,
    OverflowError,
)  # fmt: skip


def unzip_score(data: bytes) -> bytes:
    """The score in an .mxl archive. Its container file is often broken, so names decide."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            scores = [member for member in archive.infolist() if _is_score(member.filename)]
            if not scores:
                raise ChartError("the archive holds no MusicXML score; save the chart as text")
            score = min(scores, key=lambda member: (member.filename.count("/"), -member.file_size))
            if score.file_size > limits.FILE_BYTES:
                raise LimitError(
                    f"the score expands past the limit of {limits.FILE_BYTES >> 20} MB"
                )
            if score.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ChartError("the archive is compressed in a way that .mxl does not allow")
            with archive.open(score) as file:
                return file.read(limits.FILE_BYTES)
    except _ZIP_FAULTS as fault:
        raise ChartError(f"the archive is damaged: {fault}") from None


def _is_score(name: str) -> bool:
    office = ("[Content_Types]", "word/", "xl/", "docProps/", "customXml/")
    elsewhere = name.startswith(("META-INF/", "__MACOSX/", *office))
    return name.lower().endswith((".xml", ".musicxml")) and not elsewhere


def parse_xml(text: str) -> Element:
    """The document's tree, without namespaces."""
    builder, parser = TreeBuilder(), expat.ParserCreate()
    depth = count = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, count
        depth, count = depth + 1, count + 1
        if depth > limits.NESTING:
            raise LimitError(f"the XML is nested past the limit of {limits.NESTING} levels")
        if count > limits.XML_ELEMENTS:
            raise LimitError(f"the XML has more than the limit of {limits.XML_ELEMENTS:,} elements")
        builder.start(tag.rpartition(":")[2], attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag.rpartition(":")[2])

    def refuse(*declaration: object) -> None:
        raise LimitError("the XML declares entities or defaults, which could expand without limit")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse
    parser.buffer_text = parser.specified_attributes = True
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as fault:
        problem = f"the XML is damaged: {expat.ErrorString(fault.code)}"
        raise ChartError(problem, Place(line=fault.lineno, column=fault.offset + 1)) from None
    except ValueError as fault:
        raise ChartError(f"the XML is damaged: {fault}") from None
    return builder.close()
