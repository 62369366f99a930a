"""What the words and names around a statement suggest that it is."""

from __future__ import annotations

import re
from functools import lru_cache

from exact_lda.data.notation import Meaning, last_clause, of_symbol, of_words, with_dropped_subscripts
from exact_lda.exact.printed import Printed
from exact_lda.read.literal import Literal, as_literal
from exact_lda.read.statements import Section, Statement
from exact_lda.read.syntax import Node
from exact_lda.read.tokens import bare

_LABEL_END = re.compile(r"[:=：]\s*$")
_TRAILING_NAME = re.compile(r"(?:\$([^$]{1,40})\$|\b([A-Za-z][\w.]*)\)*)\s*(?:[:=：#]|\bis|\bare)?(?: about)?[\s$]*$")
_GIVEN = re.compile(
    r"(?i)\b(?:new|nov[ao]|nuev[ao]|neue\w*|nouve\w+|baru|test|classif\w+|allocate|query|predict\w*"
    r"|unknown|unidentified|unseen|unlabell?ed)\b|新"
)
_SUPPOSED = re.compile(r"(?i)\b(?:suppose|try|trial|candidate|guess|let|given|initial|choose|point|observation)\b")
_MODIFIED = re.compile(r"(?i)\b(?:squared?|root|twice|half|log\w*|reciprocal)\b(?! of the (?:total|sep))[\w -]{0,40}$")
_DETERMINANT = re.compile(r"(?i)\bdeterminant(?: here| now| then)?(?: is| equals| comes to|:)(?: about)?$")
_INEQUALITY = re.compile(r"(?:(?<![-=])[<>]=?|[≤≥]|\\[gl](?:eq?|t|trless))[\s$]*$")
_WILKS = re.compile(r"(?i)wilks\W?s?\W*$")
_ACCURACY = re.compile(r"(?i)accura|correct|error rate|misclass|confiden")
_ONE_FEATURE = re.compile(r"(?i)\b(?:axis|feature|coordinate|alone|only|first|second|horizontal|vertical|naive)\b")
_TUNING = re.compile(r"(?i)ridge|regulari|shrinkage|penalt")
_OTHER_SUBJECT = re.compile(
    r"(?i)\bPCA\b|principal comp|logistic|\bSVM\b|k-?means|k-?NN|perceptron|regression|naive|neural"
    r"|\bQDA\b|decision tree"
)
_OWN_SUBJECT = re.compile(r"(?i)\bF?LDA?\b|fisher|discrimin|diskrimin|判别")
_NEW_TASK = re.compile(r"(?i)^\W*(?:exercis|ejercicio|exerc[ií]cio|aufgabe|problem|question|drill|task|q)\w*\s*[0-9]")


@lru_cache(maxsize=2_000)
def meanings_of(statement: Statement) -> tuple[Meaning, ...]:
    """From its names if they mean anything; else from the words before it, which are firm only as a label."""
    if _WILKS.search(statement.lead[-12:]):
        return (Meaning("wilks"),)
    names = [with_dropped_subscripts(link) for link in statement.links if not as_literal(link) and link.kind != "grid"]
    if meanings := tuple(meaning for link in names for meaning in _of_link(link)):
        if meanings[0].role == "criterion" and _ONE_FEATURE.search(statement.lead[-60:]):
            return (*meanings, Meaning("rival_criterion"))
        is_midpoint = statement.lead.rstrip("$ ").lower().endswith("midpoint")
        return tuple(m._replace(firm=m.firm or (is_midpoint and m.role == "threshold")) for m in meanings)
    clause = last_clause(statement.lead)
    if names:
        words = f"{clause[-40:]} {names[0].text}"
        return () if any(link.kind != "name" for link in names) else _loose(of_words(words))
    if is_modified(statement):
        return ()
    if _INEQUALITY.search(statement.lead[-20:]):
        return (Meaning("threshold"),)
    is_label = statement.origin == "output" or (bool(_LABEL_END.search(clause)) and len(clause) < 60)
    if statement.origin == "prose" and statement.numbers[0].is_whole and re.match(r" [^\W\d]", statement.tail):
        is_label = False  # It counts something, as in `7 minutes`.
    meanings = of_words(clause[-90:])
    if name := _TRAILING_NAME.search(statement.lead[-60:]):
        spelling = name[2] or as_symbol(name[1])
        if name[1] or len(clause.split()) < 3 or statement.origin == "comment":
            meanings = (*of_symbol(spelling), *meanings)
        is_label = is_label or (statement.origin == "comment" and f"print({spelling})" in statement.lead)
    roles = {meaning.role for meaning in meanings}
    if "share" not in roles and _ACCURACY.search(f"{clause[-40:]} {statement.tail[:20]}"):
        return ()
    if ("share" in roles and "correlation" not in roles) or any("%" in number.text for number in statement.numbers):
        if "share" not in roles and "posterior" not in roles and statement.numbers[0].value == 1:
            return ()
        is_firm = is_label and any(meaning.firm for meaning in meanings)
        return (Meaning("posterior"),) if "posterior" in roles else (Meaning("share", firm=is_firm), Meaning("prior"))
    # Some words turn the name after them into something else: the inverse of the scatter matrix.
    if _DETERMINANT.search(clause):
        return (Meaning("determinant", firm=True),)
    if roles == {"inverse"}:
        return (Meaning("inverse", firm=is_label),)
    return meanings if is_label and roles.isdisjoint(("inverse", "determinant", "length", "gap")) else _loose(meanings)


def _loose(meanings: tuple[Meaning, ...]) -> tuple[Meaning, ...]:
    return tuple(meaning._replace(firm=False) for meaning in meanings)


def meanings_of_label(text: str) -> tuple[Meaning, ...]:
    """Of a table's header or a row's label."""
    last = text if "\\" in text or not text else text.split()[-1]
    return _loose((*of_symbol(as_symbol(last)), *of_words(text)))


def as_symbol(tex: str) -> str:
    return re.sub(r"^(bar|hat|tilde)", r"\1 ", bare(tex)).replace("^*", "*")


def _of_link(link: Node) -> tuple[Meaning, ...]:
    if link.kind == "name":
        return of_symbol(link.text)
    if link.is_call("T"):
        return _of_link(link.args[0])
    if link.is_call("J"):
        return (Meaning("criterion"),)
    inner = [meaning.role for meaning in of_symbol(link.args[0].text)] if link.args else []
    exponent = link.args[1].number if link.kind == "power" else None
    if exponent and exponent.value == 2:
        return of_symbol(f"{link.args[0].text}^2")
    if "within" in inner and (link.is_call("det") or link.is_call("abs")):
        return (Meaning("determinant"),)
    if "within" in inner and (link.is_call("inv") or link.kind == "power"):
        return (Meaning("inverse"),)
    return (Meaning("gap"),) if link.kind == "sum" and "mean" in inner and not link.numbers() else ()


def described_matrix(statement: Statement) -> list[Meaning]:
    """The within or the between matrix, if the words just before a definition name one of them and nothing else."""
    meanings = of_words(last_clause(statement.lead)[-60:])
    roles = {meaning.role for meaning in meanings} - {"projected_spread", "class_matrix"}
    return [Meaning(roles.pop(), firm=True)] if roles in ({"within"}, {"between"}) else []


def is_given(statement: Statement, literal: Literal | None) -> bool:
    """Whether the words bring in a new input; or, with its literal, whether that could be one."""
    if statement.origin == "output" and "predict" in statement.lead:
        return False  # This is what was predicted.
    clause = last_clause(statement.lead)[-70:]
    if _GIVEN.search(clause) or statement.links[0].text.endswith("new"):
        return True
    return bool(literal and (_SUPPOSED.search(clause) or all(_is_round(number) for number in literal.numbers)))


def _is_round(number: Printed) -> bool:
    """As a chosen number is: `0.8`, and not `0.800`."""
    return number.digits <= 1 and (number.places or 0) <= 1


def is_modified(statement: Statement) -> bool:
    """`The squared correlation is …` is not about the correlation."""
    clause = last_clause(statement.lead)
    return len(statement.links) == 1 and bool(_MODIFIED.search(clause)) and "distance" not in clause


def is_tuning(statement: Statement) -> bool:
    return bool(_TUNING.search(statement.lead[-80:] + statement.tail[:30]))


def is_elsewhere(section: Section, home: Section | None) -> bool:
    """Whether a section is about another method, or is another exercise than the one that gave the data."""
    own: list[Section] = []
    while home:
        own.append(home)
        home = home.parent
    current: Section | None = section
    while current and current not in own:
        if _OWN_SUBJECT.search(current.title):
            return False
        is_sibling = any(other.parent is current.parent and _NEW_TASK.match(other.title) for other in own)
        if _OTHER_SUBJECT.search(current.title) or (is_sibling and _NEW_TASK.match(current.title)):
            return True
        current = current.parent
    return False
