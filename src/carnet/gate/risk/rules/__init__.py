"""The risk table, a family of tools to a module. `dispatch` loads a family when one of its programs runs."""
