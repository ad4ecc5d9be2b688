"""What every game shares: dice, questions, events, the journal, notation and odds."""
