"""What only a warlock and its beast do: transfers, reaving and the frenzy."""
