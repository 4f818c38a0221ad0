"""From drawn legs to the vertex rows of beams, sheets and sparks, in compiled code. Lengths are bench units."""
