"""The editor's imgui forms, input fields and icons."""
