"""The desk's pages. They gather input and call `portal.desk.operations`."""
