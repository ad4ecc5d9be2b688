"""The parts of the tracker that turn a view of the match into lines of text."""
