"""Group a dump's complaints, and its praise, into themes that a person would name."""
