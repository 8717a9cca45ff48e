"""Ways to mistreat a store. The tests run each briefly, and `bench.py faults` at length."""
