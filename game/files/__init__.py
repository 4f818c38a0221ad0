"""Everything that is read from or written to text: levels, saves, share codes, imports, SVG."""
