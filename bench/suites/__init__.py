"""A module here is a suite. Its run(pool) reports times, and returns whether the answers agree."""
