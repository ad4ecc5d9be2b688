"""Arena layouts for PIKE: made from a seed, and measured so that a table can be laid out from one."""
