"""The routes, a module for each subject. Each is a thin wrapper of the operation that the pages call."""
