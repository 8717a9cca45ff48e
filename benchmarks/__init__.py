"""What `bench.py` runs: a module for each group of figures."""
