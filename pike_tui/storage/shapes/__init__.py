"""What the files hold, declared apart from the code that uses it."""
