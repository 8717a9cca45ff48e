"""Text to meaning. Pure: values in, values out."""
