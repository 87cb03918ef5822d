"""Where we differ from HTCondor on purpose. docs/language.md describes each."""

import math
import re
from collections.abc import Callable
from typing import NamedTuple

from random_cases import NAMES, Case

ROUNDING = ("int", "floor", "ceil", "ceiling", "round")
TAKE_32_BITS = ("subscript", "substr", "interval", "absTime", "relTime", "splitTime", "formatTime")
FORMS = ("countMatches", "evalInEachContext", "unresolved")
UNDEFINED_NAMES = ("missing", "loop", "'a b'")
LEADING_NUMBER = re.compile(r"\s*[-+]?(\d+\.?\d*(e[-+]?\d+)?|inf|nan)", re.IGNORECASE)


class Answer(NamedTuple):
    type: str
    value: str | None
    aborted: bool

    def agrees(self, other: "Answer") -> bool:
        return (self.type, self.value) == (other.type, other.value)

    def number(self) -> float:
        """Zero if it is none."""
        found = LEADING_NUMBER.match(self.value or "")
        return float(found[0]) if found else 0


class Difference(NamedTuple):
    case: Case
    args: list[Answer]
    theirs: Answer
    ours: Answer

    def __str__(self) -> str:
        return (f"{self.case.expr.text}\n  HTCondor {self.theirs[:2]}, here {self.ours[:2]}\n"
                f"  {self.case.to_json()}")

    def calls(self, *names: str) -> bool:
        return self.case.expr.head in names and bool(self.args)

    def mentions(self, pattern: str) -> bool:
        """In the expression, or in the attributes that it can reach."""
        nodes = [self.case.expr]
        for node in nodes:
            for name in {part.head for part in node.walk()}:
                nodes += [ad[name] for ad in (self.case.my, self.case.target or {})
                          if name in ad and ad[name] not in nodes]
        return any(re.search(pattern, node.text, re.IGNORECASE) for node in nodes)

    def any_arg_past(self, bits: int) -> bool:
        return any(not abs(arg.number()) < 2**bits for arg in self.args)


def time_past_32_bits(d: Difference) -> bool:
    far = re.compile(r'relTime\("-?\d{5,}\+|absTime\("(@|(?!19|20)|\d{5})')
    return bool(far.search(d.ours.value or ""))


def bad_shift(d: Difference) -> bool:
    return d.calls("<<", ">>", ">>>") and (
        not 0 <= d.args[1].number() < 64 or d.calls(">>>") and d.args[1].number() == 0)


def first_argument_from_target(d: Difference) -> bool:
    """It spoils what follows too, so the call may lie anywhere within."""
    calls = [node for node in d.case.expr.walk() if node.head in FORMS and node.children]
    names = [first for first in (call.children[0] for call in calls)
             if first.head in ("select", *NAMES) or first.text in UNDEFINED_NAMES]
    return d.case.target is not None and any(
        (name.head or name.text) not in d.case.my or re.match("TARGET|other", name.text)
        for name in names)


def replaces_empty_matches(d: Difference) -> bool:
    if not d.calls("replaceAll", "replace", "regexps") or len(d.args) < 3:
        return False
    options = (d.args[3].value or "") if d.args[3:] else ""
    repeats = d.calls("replaceAll") or "g" in options
    has_anchor = bool(re.search(r"\\b|\^", d.args[0].value or ""))
    return repeats and (d.theirs.type == "error" or d.calls("regexps") and has_anchor)


def reltime_in_made_list(d: Difference) -> bool:
    values = "".join(answer.value or "" for answer in [d.ours, *d.args])
    return "relTime(" in values and d.mentions(r"evalInEachContext|\}\)\.")


KNOWN: dict[str, Callable[[Difference], bool]] = {
    "HTCondor crashes or hangs": lambda d: d.theirs.type in ("crash", "timeout"),
    "rounding NaN or a huge number": lambda d: d.calls(*ROUNDING) and d.any_arg_past(53),
    "a number cut to 32 bits": lambda d: d.calls(*TAKE_32_BITS) and d.any_arg_past(31),
    "a time past 32 bits": time_past_32_bits,
    "a time that is not finite": lambda d: d.theirs.type == "reltime" and d.ours.type == "error"
    and "nan" in (d.theirs.value or ""),
    "a shift out of range": bad_shift,
    "a time from a computed string": lambda d: d.calls("absTime", "relTime")
    and d.args[0].type == "string",
    "an offset of -1": lambda d: d.theirs.aborted
    and (d.calls("absTime") or d.mentions(r"absTime\(.*, (-1|9223372036854775807)\)")),
    "an integer power": lambda d: d.calls("pow") and d.ours.type == "integer"
    and (d.args[0].number() < 0 or math.log2(d.args[0].number()) * d.args[1].number() > 52),
    "quantize below zero or past 64 bits": lambda d: d.calls("quantize")
    and d.ours.type == "integer" and (d.any_arg_past(62) or "-" in f"{d.args}{d.theirs}"),
    "stringListMax of nothing positive": lambda d: d.calls("stringListMax")
    and d.ours.type in ("integer", "real") and d.ours.number() <= 0,
    "anyCompare past undefined": lambda d: d.calls("anyCompare") and d.theirs.value == "false"
    and d.args[0].value not in ("is", "isnt"),
    "replacing every empty match": replaces_empty_matches,
    "a subset without items": lambda d: d.calls("stringListSubsetMatch", "stringListISubsetMatch")
    and not (d.args[0].value or "").strip(
        " \t\n" + (d.args[2].value or "," if d.args[2:] else ",")),
    "a version function in another case": lambda d: bool(
        re.match(r"\(?VERSION[LGE][TEQ]\(", d.case.expr.text)),
    "a first argument from the target": first_argument_from_target,
    "identity of a written and a made list": lambda d: d.calls("=?=", "=!=", "is", "ISNT")
    and all(arg.type == "list" for arg in d.args),
    "bad syntax in a conditional": lambda d: d.calls("garbled", "?")
    and d.ours.type in ("syntax", "bad_case") and "?" in re.sub(r"=\?=|\?:", "", d.case.expr.text),
    "a negative number with a leading zero": lambda d: d.calls("eval")
    and bool(re.search(r"-0\d", d.args[0].value or "")),
    "a cycle in a branch not taken": lambda d: d.calls("?") and d.theirs.aborted
    and any(arg.aborted for arg in d.args[1:]),
    "selecting from a subscripted ad": lambda d: d.calls("select", *FORMS)
    and d.mentions(r'TARGET\["(n|x|Devices)"]'),
    "a reltime in a made list": reltime_in_made_list,
    "unresolved of a whole target": lambda d: d.calls("unresolved") and d.mentions(r"TARGET\["),
    "printing a spaced minus": lambda d: d.mentions(r"- [\d.]") and d.ours.type == d.theirs.type
    and len({re.sub(" +-", "-", answer.value or "") for answer in (d.ours, d.theirs)}) == 1,
    "a cycle in an argument": lambda d: d.case.expr.head.isidentifier()
    and d.ours.type == "error" and any(arg.aborted for arg in d.args),
}


def excuse(difference: Difference) -> str | None:
    return next((name for name, applies in KNOWN.items() if applies(difference)), None)
