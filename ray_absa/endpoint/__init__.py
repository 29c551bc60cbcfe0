"""The HTTP interface, apart from what runs it."""
