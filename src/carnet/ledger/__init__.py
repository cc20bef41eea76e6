"""The rules of tasks: noting, ordering, filing, reminding."""
