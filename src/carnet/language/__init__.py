"""What typed French and English mean, and translations."""
