"""What can be printed, and getting it onto paper."""
