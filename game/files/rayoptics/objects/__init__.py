"""The simulator's kinds of object. Each class says which parts of a level it becomes."""
