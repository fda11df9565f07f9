"""The librarian's corrections, their log and their undoing."""
