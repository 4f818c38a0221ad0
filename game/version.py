"""The version, which the wheel and the downloads take from here."""

VERSION = "2.0.0"
