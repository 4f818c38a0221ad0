"""Materials and the compiled tracer: arrays in, arrays out."""
