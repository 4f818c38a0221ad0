"""The pygame loop: input, screens, the editor and sound."""
