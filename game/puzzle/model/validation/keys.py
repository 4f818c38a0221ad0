"""Keys of one part that contradict each other, or that would have no effect."""

from collections.abc import Iterator

from game.puzzle.model.fault import Fault
from game.puzzle.model.parts import Environment, Optic, Part

RIVALS = (
    ("angle", "aim"),
    ("wavelength", "color"),
    ("band", "color"),
    ("index", "material"),
    ("index", "cauchy"),
    ("material", "cauchy"),
    ("material", "abbe"),
    ("cauchy", "abbe"),
    ("bins", "bin_size"),
)


def key_faults(part: Part, environment: Environment) -> Iterator[Fault]:
    given = {key: value for key in part.model_fields_set if (value := getattr(part, key)) is not None}
    for first, second in RIVALS:
        if first in given and second in given:
            yield Fault((second,), f"`{first}` and `{second}` cannot both be given", "keep one of them")
    for key in ("band", "bounces"):
        if isinstance(span := given.get(key), tuple) and span[0] > span[1]:
            yield Fault((key,), f"`{key}` runs backwards", f"write `{key} = [{span[1]:.12g}, {span[0]:.12g}]`")
    if "band" in given and max(given["band"]) < 100:
        yield Fault(("band",), "`band` is in nm, and no light is that short", "visible light is [380, 780]")
    yield from part.faults(environment)
    if isinstance(part, Optic) and part.tray and not part.has_own_id:
        yield Fault(("tray",), "a piece needs its own `id`", f'add `id = "{part.id or part.kind}"`', ("id",))
