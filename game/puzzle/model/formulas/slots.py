"""What each place in a level's data accepts, read from the models' annotations, so that any number takes a formula."""

import functools
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel

from game.puzzle.model.fields import canonical
from game.puzzle.model.formulas.variables import Variables


@dataclass
class Slot:
    """The union of the types that one value may have."""

    numbers: set[type] = field(default_factory=set)
    words: set[str] = field(default_factory=set)
    is_text: bool = False
    variables: tuple[str, ...] = ()
    items: "Slot | None" = None
    """Of a list, or of a table whose keys are free."""
    models: list[type[BaseModel]] = field(default_factory=list)

    @property
    def takes_formula(self) -> bool:
        return bool(self.numbers or self.variables) and not self.is_text

    def under(self, key: object) -> "Slot | None":
        """None where there can be no formula."""
        if not isinstance(key, str) or not self.models:
            return self.items
        return next(filter(None, (_fields(model).get(canonical(key)) for model in self.models)), None)

    def add(self, annotation: Any) -> None:
        origin, arguments = get_origin(annotation), get_args(annotation)
        if isinstance(annotation, Variables):
            self.variables = annotation.names
        elif annotation in (int, float):
            self.numbers.add(annotation)
        elif annotation is str:
            self.is_text = True
        elif origin is Literal:
            self.words.update(word for word in arguments if isinstance(word, str))
        elif origin in (tuple, list, dict):
            self.items = self.items or Slot()
            for item in arguments[origin is dict :]:
                self.items.add(item)
        elif origin is Annotated or arguments:
            for each in arguments:
                self.add(each)
        elif isinstance(annotation, type) and issubclass(annotation, BaseModel):
            self.models.append(annotation)


@functools.cache
def _fields(model: type[BaseModel]) -> dict[str, Slot]:
    slots = {}
    for name, info in model.model_fields.items():
        slot = slots[name] = Slot()
        for each in (info.annotation, *info.metadata):
            slot.add(each)
    return slots
