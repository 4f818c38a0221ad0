"""The simulator's two languages, LaTeX and math.js, read into one kind of tree. Neither is ever run as Python."""
