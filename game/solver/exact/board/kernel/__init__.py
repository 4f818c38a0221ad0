"""The compiled part of the search. It is compiled on the first proof, and allocates nothing."""
