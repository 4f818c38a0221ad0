"""Runs the `beamwright` command in this process."""

import contextlib
import io
import sys
from typing import NamedTuple
from unittest import mock

import pytest

from game.cli import main


class Run(NamedTuple):
    code: int
    out: str
    err: str


def beamwright(*arguments):
    with (
        mock.patch.object(sys, "argv", ["beamwright", *map(str, arguments)]),
        contextlib.redirect_stdout(io.StringIO()) as out,
        contextlib.redirect_stderr(io.StringIO()) as err,
        pytest.raises(SystemExit) as ended,
    ):
        main()
    return Run(ended.value.code, out.getvalue(), err.getvalue())
