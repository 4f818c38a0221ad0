"""The compiled tracer. It allocates nothing: every table is made by its caller."""
