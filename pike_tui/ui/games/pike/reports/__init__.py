"""The pages that only PIKE prints."""
