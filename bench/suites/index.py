"""Selective constraints on a history of jobs, with and without a GIN index."""

from harness import Pool, seconds, sql, warm_seconds

RUNS_PER_JOB = 4
CONSTRAINTS = [
    "ClusterId == 777",
    'Owner == "user7" && ExitCode == 3',
    "member(ClusterId, {500, 600, 700}) && ExitCode =?= 0",
    "HoldReason =!= undefined",
]
NO_INDEX = "SET enable_bitmapscan = off;"


def make_history(pool: Pool, runs: int) -> None:
    sql(f"""
        CREATE TABLE history AS
        SELECT ad || classad_build_object('JobStatus', 4, 'ExitCode', greatest(0, run % 100 - 95),
                                          'CompletionDate', 1700000000 + run)
                  || CASE WHEN run % 1000 = 0 THEN '[HoldReason = "disk"]'::classad
                          ELSE '[]' END AS ad
        FROM generate_series(1, {runs}) AS run JOIN jobs ON id = 1 + run % {pool.jobs};
        VACUUM ANALYZE history""")


def run(pool: Pool) -> bool:
    runs = RUNS_PER_JOB * pool.jobs
    make_history(pool, runs)
    build = seconds("CREATE INDEX ON history USING gin (ad)", tries=1)
    print(f"\nindex: built in {build:.1f} s on {runs:,} ads;", sql("""
        SELECT format('%s beside a table of %s', pg_size_pretty(pg_indexes_size('history')),
                      pg_size_pretty(pg_table_size('history')))""").strip())
    agree = True
    for constraint in CONSTRAINTS:
        query = f"SELECT count(*) FROM history WHERE ad @@ '{constraint}'"
        rows = int(sql(query))
        agree &= rows == int(sql(NO_INDEX + query))
        indexed, scanned = warm_seconds(query), warm_seconds(NO_INDEX + query)
        print(f"  {constraint}: {rows:,} rows in {indexed * 1000:.2f} ms, "
              f"{scanned * 1000:.0f} ms without the index, ratio {scanned / indexed:.0f}")
    sql("DROP TABLE history")
    return agree
