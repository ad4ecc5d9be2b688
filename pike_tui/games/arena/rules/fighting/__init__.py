"""An activation's attacks: weapons, power attacks, locks and blast."""
