"""A team's pilots and machines: who they are, their careers, and what happens to them between matches."""
