"""The methods of `Memory`: each checks its arguments, reads the clock and hands over."""
