"""Compares answers to random cases with peer_eval's. bench/compare_language runs this.

Where a case differs, its parts are evaluated one by one. It is excused only if each innermost part
that differs is one of the known differences, judged by HTCondor's values for its operands.
"""

import codecs
import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from harness import sql
from known_differences import Answer, Difference, excuse
from random_cases import Case, random_case

ANSWER_SQL = Path(__file__).parent.parent / "test/pgtap/lib/answer.sql"
BATCH = 5000


def as_octal(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8, as the server writes them."""
    assert isinstance(error, UnicodeDecodeError)
    return f"\\{error.object[error.start]:o}", error.start + 1


def read_answer(line: str) -> Answer:
    fields = json.loads(line)
    value = fields["value"]
    if fields["type"] == "real":
        value = repr(float(value))
    elif fields["type"] == "string":
        value = value.encode(errors="surrogateescape").decode(errors="octal")
    return Answer(fields["type"], value, fields.get("aborted", False))


def answer_both(peer: str, lines: list[str]) -> Iterator[tuple[Answer, Answer]]:
    """HTCondor's answer and ours for each line."""
    text = "".join(line + "\n" for line in lines)
    theirs = subprocess.run([peer], input=text, capture_output=True, check=True,
                            encoding="utf-8", errors="surrogateescape").stdout
    rows = text.replace("\\", "\\\\")
    ours = sql(f"{ANSWER_SQL.read_text()} SET TimeZone = 'UTC';"
               "CREATE TEMP TABLE cases (n serial, test json);"
               f"COPY cases (test) FROM STDIN;\n{rows}\\.\n"
               "SELECT to_json(a) FROM cases, pg_temp.answer(test) a ORDER BY n")
    for their_line, our_line in zip(theirs.split("\n")[:-1], ours.split("\n")[:-1], strict=True):
        yield read_answer(their_line), read_answer(our_line)


def parts(case: Case) -> list[Case]:
    """Its operands, or the attributes that it may refer to."""
    name = case.expr.head
    found = [case._replace(expr=child) for child in case.expr.children]
    if name in case.my:
        found.append(case._replace(expr=case.my[name]))
    if case.target and name in case.target:
        found.append(Case(case.target[name], case.target, case.my))
    return found


def with_all_parts(case: Case) -> Iterator[Case]:
    yield case
    for part in parts(case):
        yield from with_all_parts(part)


def innermost(case: Case, answers: dict[str, tuple[Answer, Answer]]) -> list[Difference]:
    inner = [difference for part in parts(case) for difference in innermost(part, answers)]
    theirs, ours = answers[case.to_json()]
    if inner or theirs.agrees(ours):
        return inner
    return [Difference(case, [answers[part.to_json()][0] for part in parts(case)], theirs, ours)]


def compare(peer: str, cases: list[Case]) -> Iterator[str]:
    """A verdict for each case."""
    first = answer_both(peer, [case.to_json() for case in cases])
    differing = [case for case, (theirs, ours) in zip(cases, first) if not theirs.agrees(ours)]
    yield from ["agree"] * (len(cases) - len(differing))

    lines = sorted({part.to_json() for case in differing for part in with_all_parts(case)})
    answers = dict(zip(lines, answer_both(peer, lines)))
    for case in differing:
        differences = innermost(case, answers)
        unknown = [difference for difference in differences if not excuse(difference)]
        for difference in unknown:
            print(difference, flush=True)
        yield "DIFFER" if unknown or not differences else f"known: {excuse(differences[0])}"


def main(peer: str, count: int, seed: int) -> int:
    codecs.register_error("octal", as_octal)
    verdicts: Counter[str] = Counter()
    for start in range(0, count, BATCH):
        numbers = range(start, min(start + BATCH, count))
        verdicts.update(compare(peer, [random_case(seed, number) for number in numbers]))
    print(f"{count} cases from seed {seed}")
    for verdict, times in verdicts.most_common():
        print(f"{times:8} {verdict}")
    return 1 if verdicts["DIFFER"] else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])))
