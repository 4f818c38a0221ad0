"""Generated boards with exactly one solution. Start at `generate`. Any change of result here needs new ids."""
