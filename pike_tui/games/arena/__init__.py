"""WARMACHINE Arena Combat, a module for each chapter of its rules."""
