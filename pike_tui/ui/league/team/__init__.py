"""A team's page, and its pilots' pages."""
