"""What kind of file this is, told by its content."""

import io
import re
import zipfile
from collections.abc import Collection, Iterator

from humanpar.errors import Invalid
from humanpar.files.archives import DAMAGE, read_archive
from humanpar.files.folders import File
from humanpar.files.inspect_logs import Log, is_log_archive, log_in_archive, log_in_json, parse_json
from humanpar.files.tables import Table
from humanpar.studies.adding import jspsych
from humanpar.studies.adding.exports import LIKELY_NAMES, Export, squeezed
from humanpar.studies.adding.forms import GoogleForms, is_google_forms
from humanpar.studies.adding.prolific import Prolific, is_prolific
from humanpar.studies.adding.qualtrics import Qualtrics, is_qualtrics
from humanpar.studies.adding.turk import MechanicalTurk, is_turk

DATA_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".json", ".eval", ".zip")

_JSON_START = re.compile(rb'\s*(\{\s*"|\[\s*\{)')
_NOT_OF_THE_START = b"\0\xef\xbb\xbf\xff\xfe"
_FIRST_COLUMNS = {"startdate", "v1", "hitid", "trial_type", "timestamp", "submission id"}
_OF_PLAIN_TABLES = ("kind", "phase", "count")


def recognised(
    file: File, question_ids: Collection[str], may_unpack: bool = True
) -> Iterator[tuple[File, Export | Log]]:
    """A ZIP, as Qualtrics gives or as people make of jsPsych's files, may hold several."""
    content = file.read()
    try:
        found = _unwrapped(content)
        packed = read_archive(content) if found is None and may_unpack else {}
    except Invalid as error:
        raise error.at(file.name) from error
    if isinstance(found, Log):
        yield file, found
    elif found is not None:
        yield file, _export(file, found, question_ids)
    elif paths := sorted(path for path in packed if path.lower().endswith(DATA_SUFFIXES)):
        for path in paths:
            yield from recognised(File.of(f"{file.name}/{path}", packed[path]), question_ids, False)
    else:
        raise Invalid("It is an archive with no table or log in it.", "Unzip it.").at(file.name)


def _unwrapped(content: bytes) -> Log | bytes | None:
    """A log, a table's bytes, or None for an archive of other files."""
    if content.startswith(b"PK\x03\x04"):
        try:
            archive = zipfile.ZipFile(io.BytesIO(content))
        except DAMAGE as error:
            raise Invalid("It is damaged or cut short.", "Copy or save it again.") from error
        if is_log_archive(archive):
            return log_in_archive(content, archive)
        is_workbook = {"[Content_Types].xml", "mimetype"} & archive.NameToInfo.keys()
        return content if is_workbook else None
    if _JSON_START.match(content[:1000].translate(None, _NOT_OF_THE_START)):
        document = parse_json(content)
        return jspsych.as_table(document) if isinstance(document, list) else log_in_json(document)
    return content


def _export(file: File, content: bytes, question_ids: Collection[str]) -> Export:
    likely = {*LIKELY_NAMES, *_FIRST_COLUMNS}
    # An id such as 7 or cat could as well be somebody's answer.
    likely.update(name.casefold() for name in question_ids if re.search(r"\D\d|\d\D", name))
    table = Table(file.name, content, (), _OF_PLAIN_TABLES, likely=likely)
    table.warnings[:] = [warning for warning in table.warnings if "is ignored" not in warning]
    names = set(map(squeezed, table.header))
    kinds: list[tuple[bool, type[Export]]] = [
        (is_qualtrics(names), Qualtrics),
        (is_turk(names), MechanicalTurk),
        (jspsych.is_jspsych(names), jspsych.JsPsych),
        (is_prolific(names), Prolific),
        (is_google_forms(table), GoogleForms),
    ]
    return next((kind for fits, kind in kinds if fits), Export)(file, table)
