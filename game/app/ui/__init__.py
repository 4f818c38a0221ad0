"""The interface toolkit that every screen uses: drawing, widgets, shortcuts, camera control and the `Screen` base."""
