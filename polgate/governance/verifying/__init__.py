"""`polgate verify`: one record, or a bundle of them, against what was signed."""
