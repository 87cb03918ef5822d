"""Plain SQL on ads beside the same on lz4 jsonb."""

import tempfile

from harness import Pool, load, report, seconds, sql, warm_seconds

SAMPLE_ATTRIBUTES = 1_000_000  # for the functions that read whole ads
COLUMNS = '"Name" text, "Owner" text, "Memory" bigint, "ProcId" bigint'

# Each has the text for classad and for jsonb. They must give the same rows.
QUERIES = {
    "own attribute": (
        "SELECT count(*) FROM slots WHERE ad @@ 'Memory > 4096'",
        "SELECT count(*) FROM slot_docs WHERE (ad -> 'Memory')::bigint > 4096"),
    "site attribute": (
        """SELECT count(*) FROM slots WHERE ad @@ 'SITE_Name == "Oak-HPC"'""",
        "SELECT count(*) FROM slot_docs WHERE ad ->> 'SITE_Name' = 'Oak-HPC'"),
    "report": (
        """SELECT ad ->> 'SITE_Name', ad ->> 'OpSysAndVer', sum(classad_int(ad, 'Cpus')),
                  sum(classad_int(ad, 'Memory')) FROM slots GROUP BY 1, 2 ORDER BY 1, 2""",
        """SELECT ad ->> 'SITE_Name', ad ->> 'OpSysAndVer', sum((ad -> 'Cpus')::bigint),
                  sum((ad -> 'Memory')::bigint) FROM slot_docs GROUP BY 1, 2 ORDER BY 1, 2"""),
}

# The same text serves both types.
OPERATIONS = {
    "?": "SELECT count(ad ? 'SITE_Name') FROM {table}",
    "?&": "SELECT count(ad ?& '{{MyType, Rank, Requirements}}') FROM {table}",
    "|| own name": """SELECT count(ad || '{{"State": "Idle"}}') FROM {table}""",
    "|| site name": """SELECT count(ad || '{{"Note": 1}}') FROM {table}""",
    "- own name": "SELECT count(ad - 'MyType') FROM {table}",
    "- long value": "SELECT count(ad - ARRAY['START', 'Requirements']) FROM {table}",
    "=": "SELECT count(ad = (SELECT ad FROM {table} LIMIT 1)) FROM {table}",
    "ORDER BY": "SELECT count(*) FROM (SELECT FROM {table} ORDER BY ad OFFSET 0) AS sorted",
    "GROUP BY": """SET enable_sort = off;
                   SELECT count(*) FROM (SELECT FROM {table} GROUP BY ad) AS groups""",
    "each": "SELECT count(*) FROM {table}, {type}_each(ad)",
    "each_text": "SELECT count(*) FROM {table}, {type}_each_text(ad)",
    "object_keys": "SELECT count(*) FROM {table}, {type}_object_keys(ad)",
    "::text": "SELECT count(ad::text) FROM {table}",
    "to_record": "SELECT count(r) FROM {table}, {type}_to_record(ad) AS r (" + COLUMNS + ")",
    "populate_record": "SELECT count({type}_populate_record(NULL::summary, ad)) FROM {table}",
    "build_object": "SELECT count({type}_build_object('Owner', 'me', 'ProcId', i)) FROM pairs",
    "to_classad": "SELECT count(to_{type}(pairs)) FROM pairs",
    "object_agg": "SELECT {type}_object_agg(name, i) IS NULL FROM pairs GROUP BY i / 50",
}


def load_docs(docs: str, ads: str) -> float:
    sql(f"CREATE TABLE {docs} (id bigint GENERATED ALWAYS AS IDENTITY, ad jsonb COMPRESSION lz4)")
    with tempfile.NamedTemporaryFile() as rows:
        sql(f"\\copy (SELECT classad_write(ad, 'json') FROM {ads} ORDER BY id) TO '{rows.name}'")
        took = seconds(f"\\copy {docs} (ad) FROM '{rows.name}'", tries=1)
    sql(f"VACUUM ANALYZE {docs}; CHECKPOINT")
    return took


def megabytes(table: str) -> float:
    return int(sql(f"SELECT pg_table_size('{table}')")) / 1e6


def make_samples(ads: str) -> None:
    """The first ads of a table, as each type."""
    rows = int(sql(f"""SELECT {SAMPLE_ATTRIBUTES} / greatest(count(*), 1)
                       FROM (SELECT classad_object_keys(ad) FROM {ads} WHERE id = 1) AS names"""))
    sql(f"""
        CREATE TABLE {ads}_classad AS SELECT ad FROM {ads} WHERE id <= {rows};
        CREATE TABLE {ads}_jsonb (ad jsonb COMPRESSION lz4);
        INSERT INTO {ads}_jsonb SELECT ad::jsonb FROM {ads}_classad;
        VACUUM ANALYZE {ads}_classad, {ads}_jsonb""")


def ratio(operation: str, ads: str) -> float:
    ours, theirs = (warm_seconds(operation.format(table=f"{ads}_{name}", type=name), tries=2)
                    for name in ("classad", "jsonb"))
    return theirs / ours


def compare_operations(pool: Pool) -> None:
    sql(f"""CREATE TYPE summary AS ({COLUMNS});
            CREATE TABLE pairs AS
            SELECT i, 'name' || i AS name FROM generate_series(1, {2 * pool.jobs}) AS i""")
    make_samples("slots")
    make_samples("jobs")
    print("\noperations: jsonb's time over ours, on slots and on jobs")
    for name, operation in OPERATIONS.items():
        tables = ["slots", "jobs"] if "{table}" in operation else ["pairs"]
        print(f"  {name:16}", *(f"{ratio(operation, ads):6.1f}" for ads in tables), flush=True)
    sql("DROP TABLE pairs, slots_classad, slots_jsonb, jobs_classad, jobs_jsonb; DROP TYPE summary")


def run(pool: Pool) -> bool:
    report("load slots", load("reloaded", pool.files[0]), "jsonb", load_docs("slot_docs", "slots"),
           f"They take {megabytes('slots'):.0f} MB, and {megabytes('slot_docs'):.0f} MB as jsonb.")
    agree = True
    for name, (ours, theirs) in QUERIES.items():
        same = sql(ours) == sql(theirs)
        report(name, warm_seconds(ours), "jsonb", warm_seconds(theirs),
               *([] if same else ["The rows differ."]))
        agree &= same
    sql("DROP TABLE reloaded, slot_docs")
    compare_operations(pool)
    return agree
