"""A level and its rules. `simulate/result.py` shows the whole way from a play to its verdict."""
