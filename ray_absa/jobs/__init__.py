"""What each kind of job does from start to end."""
