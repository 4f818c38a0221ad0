import random
from pathlib import Path

import pytest

from game.files.saves.share_codes import CodeError, ShareCode, decode, encode
from game.puzzle.model.state import Placement, State
from game.puzzle.rules.moves import MoveError
from tests.support.bench import bench

CODE = (Path(__file__).parents[2] / "fixtures" / "code-1.txt").read_text().strip()
RODS = Placement(piece="rod", at=(4.25, 5.13), angle=315), Placement(piece="rod", at=(4 / 3, 2), angle=-30)
SHARED = ShareCode("bank-shot", {"laser": 47.5, "Tür": 0.1 + 0.2}, RODS, 3)


def test_format_1_still_reads_and_writes():
    assert decode(CODE) == SHARED
    assert encode("bank-shot", State(SHARED.aims, RODS, 3)) == CODE


def test_any_play_comes_back_bit_for_bit():
    rng = random.Random(1)

    def number():
        return rng.choice(
            [rng.uniform(-400, 400), rng.randrange(1440) / 4, rng.randrange(3600) / 10, -0.0, 1e12, 5e-324]
        )

    def name():
        return "".join(rng.choices("ab-Z9 é鏡🔦", k=rng.randint(1, 3)))

    for _ in range(300):
        placed = tuple(
            Placement(piece=name(), at=(number(), number()), angle=number()) for _ in range(rng.randrange(5))
        )
        aims = dict(sorted((name(), number()) for _ in range(rng.randrange(3))))
        shared = ShareCode(name(), aims, placed, rng.randrange(999))
        assert repr(decode(encode(shared.level_id, State(aims, placed, shared.shots)))) == repr(shared)


def test_a_usual_code_is_short():
    mirrors = tuple(Placement(piece="mirror", at=(x, 7.25), angle=137.5) for x in (3, 8.5, 12.75))
    assert len(encode("periscope", State({}, mirrors))) <= 60


@pytest.mark.parametrize(
    "pasted",
    [
        CODE.lower(),
        f"  {CODE}\r\n",
        f"“{CODE}”",
        f"\ufeff`{CODE}`.",
        f"Look, my BW1 code: {CODE} took me an hour!",
        f"> {CODE[:30]}\n> {CODE[30:]}",
        f"{CODE[:30]}\u200b\u00ad\u00a0{CODE[30:]}",
        CODE.replace("-", "–"),
        CODE.replace("0", "O").replace("1", "l"),
        "".join(chr(ord(letter) + 0xFEE0) for letter in CODE),
    ],
)
def test_a_code_survives_pasting(pasted):
    assert decode(pasted) == SHARED


def test_every_slip_is_caught():
    for place in range(4, len(CODE)):
        slips = [CODE[:place] + digit + CODE[place + 1 :] for digit in "07AHUYZ"]
        for slip in {CODE[:place], CODE[:place] + CODE[place + 1 :], *slips} - {CODE}:
            with pytest.raises(CodeError, match="cut short or mistyped"):
                decode(slip)


@pytest.mark.parametrize(
    ("text", "cause"), [("", "not a share code"), ("hello", "start with BW1-"), ("BW2-ABC", "newer")]
)
def test_other_text_is_named(text, cause):
    with pytest.raises(CodeError, match=cause):
        decode(text)


def test_a_code_obeys_the_rules():
    with pytest.raises(MoveError, match="overlaps"):
        decode(encode("x", State({}, (RODS[0], RODS[0].model_copy(update={"angle": 0}))))).state(bench())
    assert decode(encode("x", State())).state(bench(prediction={})).shots == 1
