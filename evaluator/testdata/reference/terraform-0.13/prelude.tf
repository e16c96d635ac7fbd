# These examples read nothing.
