"""From text to ads that are ready to match."""

from harness import Pool, report


def run(pool: Pool) -> bool:
    report("load", pool.load_seconds, "libclassad", pool.peer.parse_seconds,
           "We parse and store the ads in tables, with COPY. libclassad only parses them.")
    return True
