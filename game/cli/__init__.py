"""The `beamwright` command."""
