"""What the player's tools measure: a beam, foci, mirror images, and the angle that aims a mirror."""
