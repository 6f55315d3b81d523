"""The Compare view: a module for each of its parts."""
