"""Every job's best slot and its number of matches."""

from harness import Answer, Pool, read_answers, report, seconds, sql

BEST = "classad_match('jobs', 'slots', per_job => 1)"


def our_answers(job_ids: list[int]) -> dict[int, Answer]:
    """From the very call that is timed, but for the sum of ids, which needs every match."""
    return read_answers(sql(f"""
        CREATE TEMPORARY TABLE sample AS SELECT * FROM jobs WHERE id = ANY (ARRAY{job_ids});
        SELECT id, coalesce(matches, 0), coalesce(slot_ids, 0), coalesce(slot_id, 0),
               coalesce(job_rank, 0), coalesce(slot_rank, 0)
        FROM sample
        LEFT JOIN {BEST} AS best ON best.job_id = id
        LEFT JOIN (SELECT job_id, sum(slot_id) AS slot_ids
                   FROM classad_match('sample', 'slots')
                   GROUP BY job_id) AS every ON every.job_id = id"""))


def run(pool: Pool) -> bool:
    peer = pool.peer
    sampled = len(peer.answers)
    pairs = sampled * pool.slots
    share = sum(answer.matches for answer in peer.answers.values()) / pairs
    extent = f"all {sampled:,} clusters" if sampled == peer.clusters else (
        f"{sampled:,} of {peer.clusters:,} clusters in {peer.match_seconds:.1f} s; "
        "its time is extrapolated")
    report("match", seconds(f"SELECT count(*), sum(matches) FROM {BEST}"),
           "libclassad", peer.match_seconds * peer.clusters / sampled,
           "We match every job, on one core, in a new connection; the best of 3 runs counts.",
           f"libclassad matched one job from each of {extent}.",
           f"It took {peer.match_seconds / pairs * 1e6:.1f} us a pair, and {share:.0%} matched.",
           f"At that rate all jobs would take it {peer.match_seconds / sampled * pool.jobs:.1f} s.")

    ours = our_answers(list(peer.answers))
    differing = [job for job, answer in peer.answers.items() if ours[job] != answer]
    for job in differing[:5]:
        print(f"  job {job}:\n    classad    {ours[job]}\n    libclassad {peer.answers[job]}")
    print(f"  Matches, best slots and ranks agree for {sampled - len(differing):,} "
          f"of those {sampled:,} jobs.")
    return not differing
