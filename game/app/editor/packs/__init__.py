"""The editor's work on packs: adding a level to one, ordering it, and zipping it."""
