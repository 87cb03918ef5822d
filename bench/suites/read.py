"""classad_read beside libclassad's parser, and on each format at two sizes."""

import tempfile
from itertools import islice

from harness import Pool, copy_rows, report, seconds, sql

ADS_PER_PIECE = 1000  # since a text value holds at most 1 GB
BYTES_PER_SLOT, MOST_BYTES = 3000, 30_000_000  # of the smaller dump
GROWTH = 10
READ = "SELECT count(*) FROM (SELECT classad_read(dump) FROM dumps) AS ads"

XML = """(
    SELECT '<c>' || string_agg(format('<a n="%s">%s</a>', name, CASE classad_typeof(value)
        WHEN 'string' THEN xmlelement(NAME s, substring(value::text FROM '^"(.*)"$'))
        WHEN 'integer' THEN xmlelement(NAME i, value::text)
        WHEN 'boolean' THEN xmlelement(NAME b, xmlattributes(left(value::text, 1) AS v))
        ELSE xmlelement(NAME e, value::text) END), E'\\n') || '</c>'
    FROM classad_each(ad))"""
WRITERS = {name: f"classad_write(ad, '{name}')" for name in ("long", "new", "json")} | {"xml": XML}


def load_pieces(pool: Pool) -> None:
    with tempfile.NamedTemporaryFile() as pieces:
        for rows in map(copy_rows, pool.files):
            while ads := [row.rstrip(b"\n") for row in islice(rows, ADS_PER_PIECE)]:
                pieces.write(b"\\n".join(ads) + b"\n")
        pieces.flush()
        sql(f"\\copy dumps FROM '{pieces.name}'")


def speed(replacement: str) -> str:
    """Replaces the dump with the result of a query, and reads it."""
    size = int(sql(f"""
        WITH old AS (DELETE FROM dumps) INSERT INTO dumps {replacement};
        SELECT octet_length(dump) FROM dumps""")) / 1e6
    return f"{size / seconds(READ, tries=2):4.0f} MB/s at {size:3.0f} MB"


def speeds(writer: str, size: int) -> str:
    small = speed(f"""
        SELECT repeat(text, greatest(1, {size} / octet_length(text)))
        FROM (SELECT string_agg({writer} || E'\\n', '') AS text
              FROM (TABLE slots ORDER BY id LIMIT 50) AS sample) AS written""")
    return f"{small}, {speed(f'SELECT repeat(dump, {GROWTH}) FROM dumps')}"


def run(pool: Pool) -> bool:
    sql("CREATE UNLOGGED TABLE dumps (dump text)")
    sql("ALTER TABLE dumps ALTER dump SET STORAGE external")
    load_pieces(pool)
    report("read", seconds(READ), "libclassad", pool.peer.parse_seconds,
           "We fetch the text from a table, parse it and pack the ads. libclassad only parses.")
    size = min(BYTES_PER_SLOT * pool.slots, MOST_BYTES)
    for name, writer in WRITERS.items():
        print(f"  {name:4} {speeds(writer, size)}", flush=True)
    sql("DROP TABLE dumps")
    return True
