import io
import zipfile

from PIL import Image, ImageDraw


def drawing(mode="RGB", size=(300, 200), paper="white", ink="black"):
    """Ink on the top left quarter."""
    image = Image.new(mode, size, paper)
    ImageDraw.Draw(image).rectangle((0, 0, size[0] // 2, size[1] // 2), fill=ink)
    return image


def saved(image, form="PNG", **options):
    file = io.BytesIO()
    image.save(file, form, **options)
    return file.getvalue()


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", compression) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return file.getvalue()
