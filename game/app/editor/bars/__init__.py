"""The toolbars and the status bar around the field, and the layout of the window."""
