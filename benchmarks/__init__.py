"""Speed, memory, and what speed costs in accuracy. Run `python -m benchmarks --help`."""
