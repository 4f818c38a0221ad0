"""Running a kernel: as machine code where that is ready and worth loading, and otherwise in the interpreter."""
