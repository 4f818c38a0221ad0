"""Small upright drawings that face the eye: polarisation and times of arrival. OpenGL, SVG and the HUD share them."""
