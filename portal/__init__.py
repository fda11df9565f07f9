"""The Django site: storage, tasks, search, pages and commands."""
