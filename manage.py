#!/usr/bin/env python3
"""The `citarium` command, for use inside a checkout."""

from portal.cli import main

if __name__ == "__main__":
    main()
