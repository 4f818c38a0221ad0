"""The checks that a good level and a good campaign pass. Start at `gates`."""
