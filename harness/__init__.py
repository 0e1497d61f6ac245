"""Real servers, databases and browsers, driven by the tests, the benchmarks and the scripts."""
