"""The game's window: screens, input, sound and the editor. Start at `launch`, then `application`."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
