"""Runs the real game, and between its frames answers Python expressions read from stdin, one a line."""

import json
import os
import queue
import runpy
import sys
import threading
import traceback

import pygame

from game.app.application import Application

questions = queue.SimpleQueue()
answers = os.fdopen(os.dup(sys.stdout.fileno()), "w", buffering=1)
real_step = Application.step


def listen():
    for line in open(sys.stdin.fileno(), "rb", buffering=0, closefd=False):  # noqa: SIM115
        questions.put(json.loads(line))
        pygame.event.post(pygame.Event(pygame.USEREVENT))
    os._exit(1)  # The test has gone, so nobody else will close the window.


def step(shell, events, seconds):
    asked = not questions.empty()
    # All input sent before a question is queued by now, so this turn takes it and draws its effect.
    real_step(shell, without_wakeups(events + pygame.event.get()), seconds)
    if asked and shell.screens:
        answers.write(json.dumps(answer(shell, questions.get()), default=plain) + "\n")


def plain(value):
    return value.tolist() if hasattr(value, "tolist") else repr(value)


def without_wakeups(events):
    return [event for event in events if event.type != pygame.USEREVENT]


def answer(shell, expression):
    names = {"pygame": pygame, "shell": shell, "screen": shell.screen, "showing": type(shell.screen).__name__}
    try:
        return {"value": eval(expression, names)}
    except Exception:
        return {"error": traceback.format_exc()}


def start_listening(shell, real_run=Application.run):
    threading.Thread(target=listen, daemon=True).start()
    real_run(shell)


if __name__ == "__main__":
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    Application.step, Application.run = step, start_listening
    runpy.run_module(os.environ.get("PROBE_MODULE", "game"), run_name="__main__")
