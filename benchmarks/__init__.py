"""Speed and memory, each beside a baseline from the same run. None of these is a test."""
