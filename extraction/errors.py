class UnreadableFile(Exception):
    """An input that cannot be used. The message names the cause, in words for a librarian."""
