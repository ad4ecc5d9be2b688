"""What a user does, written once for the screens and the command line."""
