"""Reports on one match."""
