"""PDFs written by hand, so that what each page should show is known."""

import zlib

# Ink on the top left quarter of a page of 300 x 200 points.
QUARTER = b"0 100 150 100 re f"


def stream(content, entries=b""):
    packed = zlib.compress(content)
    head = b"<</Length %d/Filter/FlateDecode%s>>" % (len(packed), entries)
    return head + b"stream\n" + packed + b"\nendstream"


def words(text, size=20):
    return b"BT/F %g Tf 20 90 Td(%s)Tj ET" % (size, text.encode())


def pdf(*drawn, box=(300, 200), page=b"", root=b"", trailer=b"", font=b"Helvetica", more=()):
    """A page for each of `drawn`. The objects in `more` are numbered from 4."""
    first = 4 + len(more)
    kids = b" ".join(b"%d 0 R" % (first + 2 * index) for index in range(len(drawn)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R%s>>" % root,
        b"<</Type/Pages/Kids[%s]/Count %d>>" % (kids, len(drawn)),
        b"<</Type/Font/Subtype/Type1/BaseFont/%s>>" % font,
        *more,
    ]
    resources = b"/Resources<</Font<</F 3 0 R>>/XObject<</X 4 0 R>>>>"
    for content in drawn:
        entries = b"/MediaBox[0 0 %d %d]/Contents %d 0 R" % (*box, len(objects) + 2)
        objects += [
            b"<</Type/Page/Parent 2 0 R%s>>" % (entries + resources + page),
            stream(content),
        ]
    file, table = b"%PDF-1.7\n", b"0000000000 65535 f \n"
    for number, body in enumerate(objects, start=1):
        table += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size = len(objects) + 1
    ending = b"trailer<</Size %d/Root 1 0 R%s>>\nstartxref\n%d\n" % (size, trailer, len(file))
    return file + b"xref\n0 %d\n" % size + table + ending + b"%%EOF\n"
