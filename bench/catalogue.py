"""Compares the catalogue and the client's help with the text of what the suites have timed."""

import re

from harness import output, sql, timed

# An operator or a cast is known by its operand, which the suites name after its type.
OPERANDS = {"classad": "ad", "classad_expr": "expr", "jsonb": "doc"}

# A function that is there for an operator, a cast, an index or a type is timed through that.
CATALOGUE = """
    WITH member AS (
        SELECT classid, objid FROM pg_depend
        WHERE refobjid = (SELECT oid FROM pg_extension WHERE extname = 'classad') AND deptype = 'e')
    SELECT '', proname || '('
    FROM pg_proc JOIN member ON (classid, objid) = (tableoid, oid)
    WHERE proname !~ '^_' AND 'internal'::regtype <> ALL (proargtypes)
      AND NOT EXISTS (SELECT FROM pg_depend d
                      WHERE (d.refclassid, d.refobjid) = (pg_proc.tableoid, pg_proc.oid)
                        AND d.classid::regclass::text ~ '^pg_(operator|cast|amproc|type)$')
    UNION SELECT oprleft::regtype::text, format(' %s ', oprname)
          FROM pg_operator JOIN member ON (classid, objid) = (tableoid, oid)
    UNION SELECT castsource::regtype::text, '::' || casttarget::regtype
          FROM pg_cast JOIN member ON (classid, objid) = (tableoid, oid)
    UNION SELECT '', 'classad_pool.' || viewname FROM pg_views
          WHERE schemaname = 'classad_pool' AND viewname !~ '^_'"""


def public_names() -> list[str]:
    """Each as the text that uses it starts, such as "classad_rank(" or "ad @@ "."""
    rows = sql(f"BEGIN; CALL classad_create_pool(); {CATALOGUE}; ROLLBACK").splitlines()
    names = [OPERANDS.get(type, type) + name for type, name in (row.split("\t") for row in rows)]
    usage = output(["pg_classad", "--help"])[0]
    return sorted(names + re.findall(r"^(pg_classad \S+) \[OPTION", usage, re.MULTILINE))


def is_timed(name: str) -> bool:
    pattern = re.compile(r"\b" + re.escape(name) + (r"\b" if name[-1].isalnum() else ""))
    return any(map(pattern.search, timed))


def report_coverage() -> None:
    names = public_names()
    missed = [name.strip(" (") for name in names if not is_timed(name)]
    print(f"\nThe suites timed {len(names) - len(missed)} of the {len(names)} public names.")
    for name in missed:
        print(f"  No suite times {name}")
