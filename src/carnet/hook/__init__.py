"""The front door for hosts: a payload in, one valid answer out."""
