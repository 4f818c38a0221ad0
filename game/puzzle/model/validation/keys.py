"""Keys of one part that contradict each other, or that would have no effect."""

from collections.abc import Iterator, Mapping

from game.puzzle.model.components import Component, Optic
from game.puzzle.model.fault import Fault
from game.puzzle.model.fields import id_list
from game.puzzle.model.kinds.dials import Polarizing, dial_faults
from game.puzzle.model.parts import Environment, Part

RIVALS = (
    ("angle", "aim"),
    ("wavelength", "color"),
    ("band", "color"),
    ("color", "colors"),
    ("band", "colors"),
    ("below", "colors"),
    ("index", "material"),
    ("core", "material"),
    ("index", "cauchy"),
    ("material", "cauchy"),
    ("material", "abbe"),
    ("cauchy", "abbe"),
    ("bins", "bin_size"),
)
_ROLE_KEYS = frozenset(("tray", "rail", "move", "unless", "part_of"))


def key_faults(part: Part, environment: Environment) -> Iterator[Fault]:
    given = {key: value for key in part.model_fields_set if (value := getattr(part, key)) is not None}
    for first, second in RIVALS:
        if first in given and second in given:
            yield Fault((second,), f"`{first}` and `{second}` cannot both be given", "keep one of them")
    for key in ("band", "bounces", "delay"):
        if isinstance(span := given.get(key), tuple) and span[0] > span[1]:
            yield Fault((key,), f"`{key}` runs backwards", f"write `{key} = [{span[1]:.12g}, {span[0]:.12g}]`")
    if "band" in given and max(given["band"]) < 100:
        yield Fault(("band",), "`band` is in nm, and no light is that short", "visible light is [380, 780]")
    yield from part.faults(environment)
    if "dial" in given and isinstance(part, Polarizing):
        yield from dial_faults(part)
    if len(set(colors := given.get("colors", ()))) < len(colors):
        yield Fault(("colors",), "a colour is repeated", "name each once")
    if isinstance(part, Component) and not _ROLE_KEYS.isdisjoint(given):
        yield from _role_faults(part, given)


def _role_faults(part: Component, given: Mapping[str, object]) -> Iterator[Fault]:
    """A component is scenery, a pivot, a piece or a member of one, and some keys suit only some of those."""
    if part.tray and not part.has_own_id:
        yield Fault(("tray",), "a piece needs its own `id`", f'add `id = "{part.id or part.kind}"`', ("id",))
    if part.rail is not None and not part.tray:
        yield Fault(("rail",), "only a piece can stand on a `rail`", "add `tray = 1`", ("tray",))
    if part.move and (part.tray or (isinstance(part, Optic) and part.is_pivot)):
        yield Fault(("move",), "the player moves this part, so a switch cannot", "remove `move`", ("tray", "turn"))
    elif part.move and part.move.axis is not None and not isinstance(part, Polarizing):
        yield Fault(("move", "axis"), "only a polariser or a waveplate has an axis", "`angle` turns it on the bench")
    elif part.move and (part.move.at, part.move.angle, part.move.axis) == (None, None, None):
        yield Fault(("move",), "the second pose is the same as the first", "give it `at` or `angle`")
    if both := set(id_list(part.when)) & set(id_list(part.unless)):
        yield Fault(("unless",), f"`{min(both)}` is in `when` too, so this is never there", "keep one of them")
    if "part_of" in given:
        for key in (key for key in ("tray", "turn", "when", "unless", "move") if given.get(key)):
            yield Fault((key,), f"this moves with `{given['part_of']}`, so `{key}` belongs there", f"remove `{key}`")
