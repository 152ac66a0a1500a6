"""What is said to the traveller: an assumption, a caution or a reason. Code reads only its code."""

import json
from typing import Annotated, Any

from pydantic import (
    BeforeValidator,
    JsonValue,
    PlainSerializer,
    computed_field,
    model_validator,
)

from tripwright.contracts.base import Contract
from tripwright.contracts.upgrade import code_of

WORDS = "words"
"""The code of someone else's words: a traveller's, a model's or a foreign agent's."""


class Code(Contract):
    code: str
    fields: dict[str, JsonValue] = {}


class Note(Code):
    """Made by `render.notes.note`. Two notes that differ only in their wording are equal."""

    text: str

    @classmethod
    def quoting(cls, words: str) -> "Note":
        return cls(code=WORDS, text=words)

    @property
    def topic(self) -> str:
        return self.code.partition(".")[0]

    def _meaning(self) -> tuple[str, str]:
        said = self.text if self.code == WORDS else json.dumps(self.fields, sort_keys=True)
        return self.code, said

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Note) and self._meaning() == other._meaning()

    def __hash__(self) -> int:
        return hash(self._meaning())

    def __str__(self) -> str:
        return self.text


def _as_note(value: object) -> object:
    if not isinstance(value, str):
        return value
    code, fields = code_of(value) or (WORDS, {})
    return Note(code=code, fields=dict(fields), text=value)


Sentence = Annotated[
    Note,
    BeforeValidator(_as_note, json_schema_input_type=str),
    PlainSerializer(str, return_type=str),
]
"""A note in a `Noted` contract."""


class Noted(Contract):
    """Its notes are published as plain sentences, with their codes beside them in `codes`."""

    @computed_field(description="For each field of sentences, their codes in the same order.")  # type: ignore[prop-decorator]
    @property
    def codes(self) -> dict[str, list[Code]]:
        values = {name: _listed(value) for name, value in self.__dict__.items()}
        return {name: each for name, each in values.items() if each and isinstance(each[0], Note)}

    @model_validator(mode="before")
    @classmethod
    def _with_codes(cls, data: Any) -> Any:
        if not (isinstance(data, dict) and isinstance(data.get("codes"), dict)):
            return data
        joined = dict(data)
        for name, codes in data["codes"].items():
            texts = _listed(data.get(name))
            # Where a sentence was added or taken out, the codes no longer line up.
            if _holds_notes(cls, name) and len(_listed(codes)) == len(texts):
                notes = list(map(_joined, texts, _listed(codes)))
                joined[name] = notes if isinstance(data.get(name), list) else notes[0]
        return joined


def _holds_notes(contract: type[Noted], name: str) -> bool:
    field = contract.model_fields.get(name)
    return field is not None and field.annotation in (Note, list[Sentence], Sentence | None)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _joined(text: object, code: object) -> object:
    return {**code, "text": text} if isinstance(text, str) and isinstance(code, dict) else text
