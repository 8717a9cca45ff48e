"""The page: written as one file by `map`, and served live by `serve`."""
