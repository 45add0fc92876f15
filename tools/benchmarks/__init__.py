"""Measurements that the manual quotes."""

import os

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
