# The match that `pike demo` opens.
