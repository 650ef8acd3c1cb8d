"""What kind of file each is, told by its content."""

import io
import re
import zipfile
from collections.abc import Collection

from humanpar.errors import Invalid
from humanpar.files.archives import DAMAGE, MAX_EXPANDED_BYTES, unpack
from humanpar.files.folders import File
from humanpar.files.inspect_logs import Log, is_log_archive, log_in_archive, log_in_json, parse_json
from humanpar.files.tables import Table
from humanpar.studies.adding import jspsych
from humanpar.studies.adding.exports import LIKELY_NAMES, Export, squeezed
from humanpar.studies.adding.forms import GoogleForms, is_google_forms
from humanpar.studies.adding.prolific import Prolific, is_prolific
from humanpar.studies.adding.qualtrics import Qualtrics, is_qualtrics
from humanpar.studies.adding.turk import MechanicalTurk, is_turk

_DATA_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".json", ".eval")
_JSON_START = re.compile(rb'\s*(\{\s*"|\[\s*\{)')
_NOT_OF_THE_START = b"\0\xef\xbb\xbf\xff\xfe"
_FIRST_COLUMNS = {"startdate", "v1", "hitid", "trial_type", "timestamp", "submission id"}
_OF_PLAIN_TABLES = ("kind", "phase", "count")


class _OtherJson(Invalid):
    pass


class Recogniser:
    """A ZIP, as Qualtrics gives or as people make of jsPsych's files, may hold several files."""

    def __init__(self, question_ids: Collection[str]) -> None:
        self.found: list[tuple[File, Export | Log]] = []
        self.passed_over: list[str] = []
        self._room = MAX_EXPANDED_BYTES
        # An id such as 7 or cat could as well be somebody's answer.
        ids = (name.casefold() for name in question_ids if re.search(r"\D\d|\d\D", name))
        self._likely = {*LIKELY_NAMES, *_FIRST_COLUMNS, *ids}

    def add(self, file: File, may_unpack: bool = True) -> None:
        content = file.read()
        try:
            found = _unwrapped(content)
            packed = unpack(content, self._room)[0] if found is None and may_unpack else {}
        except Invalid as error:
            raise error.at(file.name) from error
        self._room -= sum(map(len, packed.values()))
        if found is not None:
            self.found.append(
                (file, found if isinstance(found, Log) else self._export(file, found))
            )
            return
        before = len(self.found)
        for path in sorted(packed):
            self.add_if_data(File.of(f"{file.name}/{path}", packed[path]), may_unpack=False)
        if len(self.found) == before:
            raise Invalid("It is an archive with no table or log in it.", "Unzip it.").at(file.name)

    def add_if_data(self, file: File, may_unpack: bool = True) -> None:
        """For a file that merely lies in a folder or a ZIP, perhaps beside images and indexes."""
        suffix = file.path.suffix.lower()
        try:
            if suffix in _DATA_SUFFIXES or (suffix == ".zip" and may_unpack):
                return self.add(file, may_unpack)
        except _OtherJson:
            pass
        return self.passed_over.append(file.path.name)

    def _export(self, file: File, content: bytes) -> Export:
        table = Table(file.name, content, (), _OF_PLAIN_TABLES, likely=self._likely)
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
    if not _JSON_START.match(content[:1000].translate(None, _NOT_OF_THE_START)):
        return content
    document = parse_json(content)
    found = jspsych.as_table(document) if isinstance(document, list) else log_in_json(document)
    if found is None:
        raise _OtherJson(
            "It is JSON, but neither jsPsych's data nor an Inspect log.", "Save the answers as CSV."
        )
    return found
