"""The sliders of a level: their values, and the strip that shows them."""
