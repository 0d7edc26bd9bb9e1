"""`polgate history` and `polgate export`: the audit trail, for people to read."""
