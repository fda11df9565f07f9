"""What `benchmarks.routes` times: each request and command, with its arguments and its budget."""
