"""Who plays whom and who is ahead: the schedule, the standings and the play-offs."""
