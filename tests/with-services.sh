#!/bin/sh
# Runs a command against throw-away PostgreSQL, Redis and OpenSearch servers on loopback.
exec python3 "$(dirname "$0")/support/servers.py" "$@"
