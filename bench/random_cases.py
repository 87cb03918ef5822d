"""Random expressions and the ads to evaluate them in. A seed always gives the same case."""

import json
import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

# Result, name and arguments of each function. "?" marks where the optional ones start.
SIGNATURES = """
bool isUndefined any; bool isError any; bool isBoolean any; bool isInteger any; bool isReal any
bool isString any; bool isList any; bool isClassAd any; bool isAbstime any; bool isReltime any
int int any; real real any; text string any; bool bool any
int floor number; int ceil number; int ceiling number; int round number
number pow number small; number quantize number number; number quantize number numbers
int size any; bool member number numbers; bool member text texts; bool identicalMember any list
number sum numbers; number avg numbers; number min numbers; number max numbers
bool anyCompare comparison numbers number; bool allCompare comparison list any
list evalInEachContext any ads; int countMatches bool ads
text strcat ? any any any; text join text list; text join ? any any any any
text substr text small ? small; text toUpper any; text toLower text
int strcmp text any; int stricmp text text
texts split items ? delimiters; texts splitUserName text; texts splitSlotName text
int versioncmp version version; bool versionLT version version; bool versionLE version version
bool versionGT version version; bool versionGE version version; bool versionEQ version version
bool version_in_range version version version
bool regexp pattern text ? options; bool regexpMember pattern texts ? options
text regexps pattern text replacement ? options; text replace pattern text replacement ? options
text replaceAll pattern text replacement ? options
bool stringList_regexpMember pattern items ? delimiters options
int stringListSize items ? delimiters; number stringListSum amounts ? delimiters
number stringListAvg amounts ? delimiters; number stringListMin amounts ? delimiters
number stringListMax amounts ? delimiters
bool stringListMember text items ? delimiters; bool stringListIMember text items ? delimiters
bool stringListSubsetMatch items items ? delimiters
bool stringListISubsetMatch items items ? delimiters
bool stringListsIntersect items items ? delimiters
texts argsToList words ? small; text listToArgs texts ? small; text envV1ToV2 words
text mergeEnvironment ? words words; text userHome text ? text; any userMap text text ? text any
abstime absTime number ? int; reltime relTime number; text interval int
text formatTime time ? format; text formatTime date format; ad splitTime time
int getYear time; int getMonth time; int getDayOfYear time; int getDayOfMonth time
int getDayOfWeek time; int getDays time; int getHours time; int getMinutes time; int getSeconds time
any ifThenElse bool any any; text unparse name; text unresolved name ? pattern
any eval source; any debug any; any noSuchFunction ? any
"""

SHIFTS = ["<<", ">>", ">>>"]
OPERATORS = {
    "bool": ["==", "!=", "<", "<=", ">", ">=", "=?=", "=!=", "is", "ISNT", "&&", "||"],
    "number": ["+", "-", "*", "/", "%"],
    "int": ["+", "-", "*", "/", "%", "&", "|", "^", *SHIFTS],
    "reltime": ["+", "-", "*", "/"],
    "abstime": ["+", "-"],
}
NEEDS_PARENTHESES = {op for ops in OPERATORS.values() for op in ops} | {"!", "~", "?", "chain"}

# A string of each kind is a few of its pieces in a row.
PIECES = {
    "text": ["amber", "Amber", "b", "B", "gpu", " ", "@", "1", "07", "2.5", "-", "e", "true",
             "'", '"', "\\", "\n", "é"],
    "items": ["amber,", "Amber ", "b", "b, ", "gpu;", ",", " ", "\t", "1:"],
    "amounts": ["1,", "25 ", "-3,", "2.5,", "1e2;", "0,", "+4, ", "x"],
    "delimiters": [",", " ", ";", ":", "b"],
    "version": ["8", "9.", "10.", "0", "00", ".", "1", "-rc", "b"],
    "pattern": ["a", "B", ".", "^", "$", "(b)", "(\\d+)", "([a-z]+)", "(x)?", "\\w", "|", "*", "+",
                " ", "\\b", "[", "(?i)", "\\1", "{2}"],
    "options": ["i", "m", "s", "x", "f", "g", "I"],
    "replacement": ["x", "\\0", "\\1", "\\2", "\\", "$1"],
    "words": ["a=1", "B=x", "b=", " ", " ", ";", "|", "'", "''", "'c d'", "=", "$$(e)", "\n"],
    "format": [f"%{letter}" for letter in "aAbBcCdDeFgGhHIjklmMnprRsStTuUVwWxXyYzZ%q"]
    + ["%-d", "%_H", "%^a", "%10Y", "%Ey", " ", "at"],
}

LITERALS = {
    "bool": ["true", "false", "TRUE", "False"],
    "int": ["0", "1", "2", "3", "7", "-1", "-5", "60", "3661", "-90061", "1700000000",
            "9223372036854775807", "-9223372036854775807"],
    "small": ["0", "1", "1", "2", "2", "3", "5", "-1", "-3"],
    "real": ["0.0", "-0.0", "0.5", "1.5", "2.5", "-3.75", ".25", "1e3", "1E-9", "86400.5", "1e308",
             'real("INF")', 'real("-INF")', 'real("NaN")'],
    "abstime": ['absTime("2024-02-29T23:59:59Z")', 'absTime("1969-07-20 20:17 -0500")',
                'absTime("20011109T010203+05:30")', 'ABSTIME("2030-13-32")', 'absTime("1999")'],
    "reltime": ["relTime(0)", "relTime(59.5)", "relTime(-3725)", "relTime(200000)",
                'relTime(int(relTime("1+02:03:04")))', 'relTime(int(relTime("-2h 5s")))'],
    "date": ["[Year = 2012; Month = 2; Day = 29]", "[Hours = 7; Day = 1; Year = 1999]"],
    "comparison": [f'"{op}"' for op in ["<", "<=", "==", "!=", ">", ">=", "is", "isnt", "=?="]],
    "odd": ["undefined", "undefined", "error", "UNDEFINED", "missing", "{}", "[]", '""', "'a b'",
            '"a" "b"', '"\\101\\q\\t"', "/* note */ 1", "loop", "isInteger(time())",
            "isAbstime(currentTime())", "isReltime(dayTime())", "timeZoneOffset()",
            "(random(5) < 5)", "isReal(random())", "(CurrentTime > 0)"],
}

UNIONS = {
    "any": ["bool", "int", "real", "text", "text", "list", "ad", "abstime", "reltime", "odd"],
    "number": ["int", "small", "real"],
    "time": ["abstime", "reltime", "int"],
}
ELEMENTS = {"list": "any", "numbers": "number", "texts": "text", "ads": "ad"}
STRAY_TOKENS = [",", ";", "(", ")", "]", "}", "=", "?", ":", "1", "x", '"']

# An attribute's name says what kind of value it usually has.
NAMES = {"i": "int", "r": "real", "Ok": "bool", "s": "text", "l": "numbers", "n": "ad",
         "Devices": "ads", "x": "any"}


class Node(NamedTuple):
    text: str
    head: str = ""  # its function, its operator, or the name that it refers to
    children: tuple["Node", ...] = ()

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


Ad = dict[str, Node]


class Case(NamedTuple):
    expr: Node
    my: Ad
    target: Ad | None

    def to_json(self) -> str:
        target = None if self.target is None else ad_text(self.target)
        return json.dumps({"my": ad_text(self.my), "target": target, "expr": self.expr.text})


def ad_text(ad: Ad) -> str:
    return "[" + "; ".join(f"{name} = {node.text}" for name, node in ad.items()) + "]"


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def functions_by_result() -> dict[str, list[list[str]]]:
    functions: dict[str, list[list[str]]] = {}
    for signature in SIGNATURES.strip().replace("\n", ";").split(";"):
        result, *call = signature.split()
        functions.setdefault(result, []).append(call)
        if result != "any":
            functions.setdefault("any", []).append(call)
    return functions


FUNCTIONS = functions_by_result()


class Generator:
    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed)
        self.names: list[str] = []  # an attribute names only earlier ones, so that few make cycles

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def case(self) -> Case:
        my: Ad = {"loop": Node("loop")} if self.chance(0.05) else {}
        target: Ad = {}
        for name, kind in self.random.sample(sorted(NAMES.items()), 5):
            for ad in self.random.sample([my, target], self.random.randint(1, 2)):
                ad[name] = self.expression(kind, self.random.randint(0, 1))
            self.names.append(name)
        expr = self.expression("any", self.random.randint(1, 3))
        if self.chance(0.03):
            expr = self.garbled(expr)
        return Case(expr, my, target if self.chance(0.5) else None)

    def garbled(self, node: Node) -> Node:
        at = self.random.choice([i for i, c in enumerate(node.text + " ") if c in " )]}"])
        token = self.random.choice(STRAY_TOKENS)
        return Node(f"{node.text[:at]} {token} {node.text[at:]}", "garbled", (node,))

    def expression(self, kind: str, depth: int) -> Node:
        if self.chance(0.08):
            kind = "any"
        if kind == "name" or self.chance(0.15):
            return self.reference(kind)
        if depth <= 0:
            return self.literal(kind, 0)
        makers: list[Callable[[str, int], Node]] = [self.literal, self.choice, self.selection]
        makers += [self.call] * (8 if kind in FUNCTIONS else 0)
        makers += [self.operation] * (4 if kind in OPERATORS or kind == "any" else 0)
        makers += [self.literal] * (8 if len(makers) == 3 else 0)
        return self.random.choice(makers)(kind, depth - 1)

    def literal(self, kind: str, depth: int) -> Node:
        if kind in UNIONS:
            return self.literal(self.random.choice(UNIONS[kind]), depth)
        if kind in LITERALS:
            return Node(self.random.choice(LITERALS[kind]))
        if kind in PIECES:
            count = self.random.choice([0, 1, 1, 2, 2, 3, 4, 6])
            return Node(quoted("".join(self.random.choices(PIECES[kind], k=count))))
        if kind == "source":
            source = self.expression("any", depth)
            return Node(quoted(source.text), "quoted", (source,))
        if kind == "ad":
            return self.nested_ad(depth)
        count = self.random.randint(0, 4)
        elements = tuple(self.expression(ELEMENTS[kind], depth) for _ in range(count))
        return Node("{" + ", ".join(element.text for element in elements) + "}", "{}", elements)

    def nested_ad(self, depth: int) -> Node:
        names = self.random.sample(["i", "s", "Ok"], self.random.randint(0, 2))
        ad = {name: self.literal(NAMES[name], 0) for name in names}
        if self.chance(0.6):
            ad["p"] = self.expression("any", depth - 1) if depth else self.reference("any")
        return Node(ad_text(ad), "[]", tuple(ad.values()))

    def reference(self, kind: str) -> Node:
        fitting = [name for name in self.names if NAMES[name] == kind]
        name = self.random.choice(fitting or self.names or ["missing"])
        spelling = name.swapcase() if self.chance(0.1) else name
        forms = ["{}"] * 8 + ["MY.{}", "TARGET.{}", "TARGET.{}", "other.{}", "self.{}", "(.{})",
                              'TARGET["{}"]']
        return Node(self.random.choice(forms).format(spelling), name)

    def call(self, kind: str, depth: int) -> Node:
        name, *kinds = self.random.choice(FUNCTIONS[kind])
        if "?" in kinds:
            required = kinds.index("?")
            kinds.remove("?")
            kinds = kinds[:self.random.randint(required, len(kinds))]
        if self.chance(0.02):
            kinds = kinds[1:] if len(kinds) > 1 else kinds + ["any"]
        args = tuple(self.expression(k, self.random.randint(0, depth)) for k in kinds)
        spelling = name.upper() if self.chance(0.05) else name
        return Node(f"{spelling}({', '.join(arg.text for arg in args)})", name, args)

    def operand(self, kind: str, depth: int) -> Node:
        node = self.expression(kind, depth)
        return node._replace(text=f"({node.text})") if node.head in NEEDS_PARENTHESES else node

    def operation(self, kind: str, depth: int) -> Node:
        kind = self.random.choice(sorted(OPERATORS)) if kind == "any" else kind
        if self.chance(0.15):
            op, operand = self.random.choice("-+!~"), self.operand(kind, depth)
            return Node(f"{op} {operand.text}", op, (operand,))
        if self.chance(0.1):
            return self.chain()
        op = self.random.choice(OPERATORS[kind])
        if kind == "bool" and op not in ("&&", "||"):
            kind = self.random.choice(["number", "text", "time", "any"])
        left = self.operand(kind, depth)
        if kind in ("abstime", "reltime"):
            kind = "number" if op in "*/" else "time"
        right = self.operand("small" if op in SHIFTS else kind, depth)
        return Node(f"{left.text} {op} {right.text}", op, (left, right))

    def chain(self) -> Node:
        """Operators without parentheses, to try their precedence."""
        ops = [op for op in OPERATORS["bool"] + OPERATORS["int"] if op not in SHIFTS]
        text = self.literal("small", 0).text
        for op in self.random.choices(ops + ["?:", "? :", "? 4 :"], k=self.random.randint(2, 4)):
            text += f" {op} {self.literal(self.random.choice(['small', 'bool']), 0).text}"
        return Node(text, "chain")

    def choice(self, kind: str, depth: int) -> Node:
        form = self.random.choice(["{} ? {} : {}", "{} ?: ({})", "{} ? : {}"])
        kinds = ["bool", kind, kind] if form.count("{}") == 3 else [kind, kind]
        parts = tuple(self.operand(k, depth) for k in kinds)
        return Node(form.format(*(part.text for part in parts)), "?", parts)

    def selection(self, kind: str, depth: int) -> Node:
        if self.chance(0.5):
            parts = self.operand("list", depth), self.expression("small", 0)
            return Node(f"({parts[0].text})[{parts[1].text}]", "subscript", parts)
        ad = self.operand(self.random.choice(["ad", "ad", "ads"]), depth)
        name = self.random.choice(["p", "p", "i", "Hours"])
        form = self.random.choice(["({}).{}", '({})["{}"]'])
        return Node(form.format(ad.text, name), "select", (ad,))


def random_case(seed: int, number: int) -> Case:
    return Generator(f"{seed}/{number}").case()
