"""Speed, as ratios measured in one run on fresh inputs. Run `python -m benchmarks` at the top of the checkout."""
