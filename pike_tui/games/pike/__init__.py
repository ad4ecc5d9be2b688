"""PIKE: City Arena, a module for each chapter of its rules."""
