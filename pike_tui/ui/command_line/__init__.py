"""What the commands in `cli/` and each game's own commands share. Nothing here imports Textual."""
