"""All SQL and migrations, and the files kept beside the database."""
