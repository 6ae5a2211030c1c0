"""Rules from one state of an investigator to the next."""
