"""Speed and memory benchmarks, mostly as ratios within one run. Run `python -m benchmarks`."""
