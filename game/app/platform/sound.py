"""Sound effects, synthesised from bell-like notes on first use."""

import functools
from typing import Literal, NamedTuple

import numpy as np
import pygame

from game.geometry.shapes.outline import Floats
from game.threads import in_background

Cue = Literal[
    "press",
    "tick",
    "pick",
    "place",
    "refuse",
    "remove",
    "lit",
    "trip",
    "fire",
    "miss",
    "win",
    "star",
    "switch",
    "release",
    "latch",
    "door",
    "slide",
    "laser",
]

RATE = 44_100
# A struck bar of glass: each overtone's frequency and amplitude, relative to the fundamental's.
_OVERTONES = (1.0, 1.0), (2.0, 0.22), (2.76, 0.12), (5.4, 0.04)
_PENTATONIC = 0, 2, 4, 7, 9, 12, 14, 16
_ATTACK_SECONDS = 0.003


class Note(NamedTuple):
    semitones: float
    """Above the A of 440 Hz."""
    decay: float
    """Seconds in which it falls to 1/e."""
    amplitude: float
    start: float = 0.0
    glide: float = 0.0
    """Semitones of pitch bend as it decays."""


SCORES: dict[Cue, tuple[Note, ...]] = {
    "press": (Note(10, 0.018, 0.16),),
    "tick": (Note(27, 0.005, 0.07),),
    "pick": (Note(-2, 0.035, 0.2, glide=5),),
    "place": (Note(-14, 0.045, 0.4), Note(15, 0.02, 0.1)),
    "refuse": (Note(-18, 0.05, 0.3), Note(-20, 0.07, 0.3, start=0.09)),
    "remove": (Note(3, 0.05, 0.2, glide=-9),),
    "lit": (Note(3, 0.28, 0.22), Note(15, 0.18, 0.06, start=0.02)),
    "trip": (Note(-15, 0.1, 0.18), Note(-14, 0.1, 0.18)),
    "fire": (Note(19, 0.11, 0.22, glide=-30),),
    "miss": (Note(-5, 0.12, 0.16), Note(-9, 0.2, 0.16, start=0.13)),
    "win": (
        Note(-21, 0.7, 0.16),
        *(Note(step, 0.5, 0.15, start=0.075 * i) for i, step in enumerate((-9, -2, 3, 7, 10, 15))),
    ),
    "star": (Note(15, 0.22, 0.15),),
    "switch": (Note(22, 0.008, 0.12), Note(10, 0.07, 0.16, start=0.02)),
    "release": (Note(10, 0.008, 0.1), Note(-2, 0.04, 0.12, start=0.02)),
    "latch": (Note(22, 0.008, 0.12), Note(-9, 0.04, 0.26, start=0.06), Note(10, 0.2, 0.13, start=0.06)),
    # A glide while the part travels, and a knock as it stops.
    "door": (Note(-21, 0.12, 0.2, start=0.04, glide=7), Note(-19, 0.035, 0.28, start=0.26)),
    "slide": (Note(-9, 0.11, 0.12, start=0.04, glide=5), Note(3, 0.02, 0.16, start=0.26)),
    "laser": (Note(-2, 0.1, 0.13, start=0.04, glide=17),),
}


def synthesise(cue: Cue, degree: int = 0) -> Floats:
    """Samples from -1 to 1, raised by some degrees of a pentatonic scale so that cues together make a chord."""
    notes, raised = SCORES[cue], _PENTATONIC[degree % len(_PENTATONIC)]
    clock = np.arange(round(RATE * max(note.start + 6 * note.decay for note in notes))) / RATE
    samples = np.zeros_like(clock)
    for note in notes:
        age = np.maximum(clock - note.start, 0)
        semitones = note.semitones + raised + note.glide * (1 - np.exp(-age / note.decay))
        phase = 2 * np.pi * np.cumsum(440 * 2 ** (semitones / 12)) / RATE
        envelope = note.amplitude * np.minimum(age / _ATTACK_SECONDS, 1)
        for ratio, amplitude in _OVERTONES:
            samples += envelope * amplitude * np.exp(-age * ratio / note.decay) * np.sin(ratio * phase)
    return samples


@functools.cache
def _encoded(cue: Cue, degree: int) -> bytes:
    return (synthesise(cue, degree) * 32767).astype(np.int16).tobytes()


def _encode_long_cues() -> None:
    """Each would stall a frame, the win for a tenth of a second."""
    _encoded("win", 0)
    for degree in range(3):
        _encoded("lit", degree)
        _encoded("star", 2 * degree)


class Sound:
    """Silent on a machine with no audio device."""

    def __init__(self) -> None:
        self.volume = 0.0
        self._cache: dict[tuple[Cue, int], pygame.mixer.Sound] = {}
        try:
            pygame.mixer.init(RATE, size=-16, channels=1, allowedchanges=0)
        except pygame.error:
            return
        pygame.mixer.set_num_channels(24)

    def play(self, cue: Cue, degree: int = 0) -> None:
        if not (self.volume and pygame.mixer.get_init()):
            return
        if not self._cache:  # Not sooner, or it would slow the start.
            in_background(_encode_long_cues)
        if (cue, degree) not in self._cache:
            self._cache[cue, degree] = pygame.mixer.Sound(buffer=_encoded(cue, degree))
        sound = self._cache[cue, degree]
        sound.set_volume(self.volume**2)  # Squared, since loudness is perceived logarithmically.
        sound.play()
