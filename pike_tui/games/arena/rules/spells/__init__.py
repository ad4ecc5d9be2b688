"""The actions: casting a spell, upkeeping it and using an ability."""
