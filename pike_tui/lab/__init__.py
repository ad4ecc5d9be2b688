"""The balance lab: bots that play whole PIKE matches. Only this package knows where units stand."""
