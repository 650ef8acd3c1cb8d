"""An operation's plainest request, and that request with one troublesome thing in it.

Random drawing seldom puts just one bad value in a request that is otherwise sound, and never draws
what JSON cannot hold.
"""

import math
from dataclasses import replace

from tests.faults.fuzzing.drafts import FORM, FRESH, JSON, MULTIPART, REAL, Draft, File
from tests.faults.fuzzing.scene import names_an_id

# The last is a digit that int() refuses.
TEXTS = ["a\0b", "a\ud800", " ", "\u0130\u202e\U0001f600%'\"\\", "\u00b2"]
# It is two characters in lower case, and six in a URL.
GROWS = "\u0130"
# It does not compress, so no index of PostgreSQL's can hold it.
LONG = "".join(chr(0x4E00 + number * number % 20_011) for number in range(20_000))
INTEGERS = [-1, 2**31, 2**63, 10**400]
NUMBERS = [math.nan, math.inf, 5e-324, 1e308, 10**400]
MOMENTS = ["0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "0001-01-01T00:00:00", 1e18]
CURSORS = ["a\0b", "\u00b2", "9" * 9, "9" * 30, "-1", REAL]
_DAMAGE = {
    JSON: {
        "empty": lambda content: b"",
        "cut short": lambda content: content[:-1],
        "not UTF-8": lambda content: b'{"\xff": 1}',
        "nested": lambda content: b"[" * 50_000 + b"]" * 50_000,
        "5,000 digits": lambda content: b'{"a": %s}' % (b"9" * 5000),
        "half a character as a field": lambda content: b'{"\\ud800": 1}',
    },
    MULTIPART: {
        "empty": lambda content: b"",
        "cut short": lambda content: content[: len(content) // 2],
        "no boundary": lambda content: content[5:],
        "no disposition": lambda content: content.replace(b"Content-Disposition", b"Other"),
        "no names": lambda content: content.replace(b" name=", b" other="),
        "broken header": lambda content: content.replace(b"Content-Disposition:", b"\0\xff"),
    },
}
_WRONG_TYPES = [MULTIPART, f"{FORM}; charset=nonsense", f"{FORM}; charset=utf-16", "text/plain"]


class Shapes:
    """`known` has a value for each field whose schema does not say what it takes."""

    def __init__(self, document, known):
        self._schemas, self._known = document["components"]["schemas"], known

    def plain(self, definition, sample):
        parameters = definition.get("parameters", [])
        path = {each["name"]: REAL for each in parameters if each["in"] == "path"}
        media_type, schema = _body_of(definition)
        body = self._least(schema) | sample if schema else None
        return Draft(path, self._least(_query_of(definition)), {}, body, media_type, note="plain")

    def troubled(self, definition, plain):
        for name in plain.path:
            for text in ("a\0b", "a\ud800", "a" * 3000):
                yield replace(plain, path=plain.path | {name: text}, note=name)
        parameters = _query_of(definition)
        # Whole lists would take most of the run.
        short = {"limit": 2} if "limit" in parameters["properties"] else {}
        for note, query in self._variants(parameters, plain.query | short, "", in_body=False):
            yield replace(plain, query=query, note=note)
        if plain.media_type:
            for note, body in self._variants(_body_of(definition)[1], plain.body, "", in_body=True):
                yield replace(plain, body=body, note=note)
            for note, damage in _DAMAGE[plain.media_type].items():
                yield replace(plain, damage=damage, note=note)
            for kind in _WRONG_TYPES if plain.media_type == MULTIPART else [FORM]:
                yield replace(plain, headers={"Content-Type": kind}, note=kind)

    def _forms(self, schema):
        if "$ref" in schema:
            return self._forms(self._schemas[schema["$ref"].rpartition("/")[2]])
        if choices := schema.get("anyOf") or schema.get("oneOf"):
            return [form for each in choices for form in self._forms(each)]
        return [] if schema.get("type") == "null" else [schema]

    def _least(self, schema, name=""):
        form = next(iter(self._forms(schema)))
        if "const" in form or "enum" in form:
            return form.get("const") or form["enum"][0]
        match form.get("type"):
            case "object":
                fields = form.get("properties", {})
                needed = [*form.get("required", []), *(f for f in fields if "const" in fields[f])]
                return {each: self._least(fields[each], each) for each in needed}
            case "array":
                return [self._least(form["items"], name)] * form.get("minItems", 1)
            case "integer" | "number":
                return self._known.get(name, 1)
            case "boolean":
                return True
        return REAL if names_an_id(name) else self._known.get(name, FRESH)

    def _variants(self, schema, value, name, in_body):
        """Each is `value` with one thing changed, at any depth, and the name of that thing."""
        for form in self._forms(schema):
            if form.get("type") == "object":
                fields = form.get("properties", {})
                whole = value if isinstance(value, dict) else self._least(form)
                for field, inner in fields.items():
                    for note, each in self._variants(inner, whole.get(field), field, in_body):
                        yield note, whole | {field: each}
                if "properties" not in form:
                    odd = [{text: [REAL]} for text in TEXTS[:2]]
                    odd += [{"a": each} for each in (*TEXTS[:2], *NUMBERS, {TEXTS[0]: 1})]
                    yield from ((name, each) for each in odd)
            elif form.get("type") == "array":
                first, *rest = value or [None]
                for note, each in self._variants(form["items"], first, name, in_body):
                    yield note, [each, *rest]
                if in_body:
                    yield name, []
                    yield name, [first or self._least(form["items"], name)] * 2
            else:
                yield from ((name, each) for each in _troubles(form, value, name, in_body))
        if name and in_body:
            yield name, None


def _troubles(form, value, name, in_body):
    if isinstance(value, File):
        contents = [b"", b"\0\xff" * 50, value.content[: len(value.content) // 2]]
        names = [f"{text}{value.name}" for text in (*TEXTS, LONG[:300], "../")]
        return [
            *(value._replace(content=each) for each in contents),
            *(value._replace(name=each) for each in ["", *names]),
            "text",
        ]
    if name == "cursor":
        return CURSORS
    if "enum" in form or "const" in form:
        return [*form.get("enum", []), TEXTS[1]]
    if form.get("format") == "date-time":
        return MOMENTS
    if form.get("type") == "boolean":
        return [True, False]
    if form.get("type") == "integer":
        edges = [int(form[bound]) for bound in ("minimum", "maximum") if bound in form]
        return [*edges, *(INTEGERS[2:3] if len(edges) == 2 else INTEGERS)]
    if form.get("type") == "number":
        edges = [form[bound] for bound in ("minimum", "maximum") if bound in form]
        below = [math.nextafter(form["exclusiveMaximum"], 0)] if "exclusiveMaximum" in form else []
        return [*edges, *below, *NUMBERS]
    if names_an_id(name):
        return [REAL, *TEXTS[:2]]
    most = min(form.get("maxLength", len(LONG)), len(LONG) if in_body else 1000)
    return [*TEXTS, LONG[:most], GROWS * most]


def _body_of(definition):
    content = definition.get("requestBody", {}).get("content", {})
    return next(((kind, each["schema"]) for kind, each in content.items()), (None, None))


def _query_of(definition):
    parameters = [each for each in definition.get("parameters", []) if each["in"] == "query"]
    return {
        "type": "object",
        "properties": {each["name"]: each["schema"] for each in parameters},
        "required": [each["name"] for each in parameters if each.get("required")],
    }
