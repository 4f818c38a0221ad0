"""The compiled search of a lattice. It allocates nothing."""
