"""Generated pools whose ads are as large and as varied as the Open Science Pool's."""

# Attribute names and their expressions, in the syntax of HTCondor's long form.
Ad = dict[str, str]

# Deadlines lie at one or the other, so that no match depends on the day of the run.
PAST, FAR_FUTURE = 1_700_000_000, 4_000_000_000

USERS, PROJECTS = 50, 37
PLACES = "Alder Birch Cedar Elm Fir Hazel Larch Maple Oak Pine Rowan Spruce Teak Yew".split()
SITES = [f"{place}-{kind}" for place in PLACES for kind in ("Campus", "HPC", "Tier2")]
# What jobs ask for, and the share of the slots that have it.
FEATURES = {
    "HAS_CONTAINERS": 0.95,
    "HAS_REPO_software_example_org": 0.9,
    "HAS_REPO_detector_example_org": 0.75,
    "HAS_REPO_genomes_example_org": 0.6,
    "has_avx2": 0.9,
    "has_avx512f": 0.4,
}


def quoted(text: str) -> str:
    return f'"{text}"'


def boolean(truth: bool) -> str:
    return "true" if truth else "false"


def all_of(clauses: list[str]) -> str:
    return " && ".join(f"({clause})" for clause in clauses)


def any_of(clauses: list[str]) -> str:
    return " || ".join(f"({clause})" for clause in clauses)
