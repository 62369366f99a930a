"""Which spellings may mean which quantity. A new spelling is one line here.

A spelling only proposes: which of its roles it has in one document is settled by the numbers.
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from exact_lda.read.syntax import Node
from exact_lda.read.tokens import spelled


class Meaning(NamedTuple):
    role: str
    subscript: str = ""
    """A class, or the number of a direction, as the document spells it."""
    firm: bool = False
    """Whether the spelling is enough to call a number wrong that resembles nothing."""


_I = r"_?(?P<index>[\w+-]+)"
_ONE = r"_?(?P<index>[0-9]+|(?<=_)[\w+-]+|[A-Da-d])"
_INDEX = r"_?(?P<index>[0-9]+|(?<=_)[^\W_]+|(?<=_)[+-])"
_MAYBE = r"(?:_?(?P<index>[0-9]+)|_\w+)?"
_S = r"(?:hat |tilde )?(?:S|Sigma|s|C|V)"

# (spelling, roles). A role marked ! is firm.
_SYMBOLS = [
    (rf"{_S}_?(?:[wW]|raw|[wW]ithin\w*|intra|in)|SW|sw|W|within\w*|(?:scatter|cov)_?(?:w|within)", "within!"),
    (rf"{_S}_?(?:p|pl|[pP]ool\w*|u|c|gab\w*|comb\w*)|(?:hat )?Sigma|S|pooled\w*|cov", "within"),
    (rf"{_S}_?(?:[bB]|[bB]etween\w*|inter)|SB|sb|between\w*|(?:scatter|cov)_?(?:b|between)", "between!"),
    (r"B|H", "between"),
    (r"E|C", "within"),
    (rf"{_S}_?(?:[tT]|[tT]otal)|[TV]|[tT]otal", "total"),
    (r"(?:S_?[wW]|W|S|Sigma)_?inv\w*|inv_?S_?[wW]", "inverse!"),
    (
        rf"(?:hat )?(?:S|Sigma){_ONE}|(?:scatter|cov)_?(?P<index2>[0-9]+|(?<=_)\w+)|S_?[wW]_?(?P<index3>[0-9])",
        "class_matrix!",
    ),
    (rf"(?:C|c|W|V|s|L|A|E){_INDEX}|[CV](?P<index2>[A-D])", "class_matrix"),
    (r"(?:hat )?mu|m|M|bar [xX]|(?:mu|m|mean)_(?:all|total|overall|global|G|T)|(?:overall|grand)_mean", "grand_mean"),
    (rf"(?:(?:hat )?mu|m|M|bar [xX]|xbar|mean){_ONE}", "mean! projected_mean"),
    (r"[xm](?P<index>[A-D])|[gGu]_?(?P<index2>[0-9])|(?:m|mu)(?P<index3>[pn])", "mean"),
    (rf"(?:(?:tilde|bar|hat) (?:mu|m|y|z|D|Y|Z)|ybar|zbar){_I}", "projected_mean mean"),
    (rf"(?:(?:tilde|hat) [sS]|s|sigma){_ONE}", "class_spread"),
    (rf"(?:tilde |hat )?(?:[sS]|sigma){_ONE}\^2", "class_spread"),
    (r"(?:hat )?D\^2", "distance!"),
    (r"(?:hat )?(?:D|d|Delta)(?:_\w+)?\^2", "distance separation"),
    (rf"[nN]{_ONE}", "size"),
    (r"[nN]", "count"),
    (rf"(?:hat )?(?:pi|p|P|q){_ONE}", "prior"),
    (r"g|d|delta|Delta|gap|diff\w*|dm|Deltamu", "gap"),
    (r"[gG]", "grand_mean"),
    (rf"(?:hat )?lambda{_MAYBE}\*?|lam\w*|eig_?vals?|[lL](?P<index2>[0-9])", "eigenvalue!"),
    (r"J(?:_\w+)?\*?", "criterion!"),
    (
        r"(?:hat )?(?:w_?0|b|c|t|m|C|theta|tau|[yzZ]_?[0c]|[yz]\*|w_00|y_(?:th|cut)\w*|b_0|thr\w*|cut\w*)\*?",
        "threshold",
    ),
    (rf"(?:hat |tilde )?[wv]{_MAYBE}\*?|LD(?P<index2>[0-9])|eig_?vecs?", "direction!"),
    (rf"(?:hat |tilde )?(?:[uaebc]|W|V|theta|beta|alpha|l|L|ell|phi){_MAYBE}\*?", "direction"),
    (rf"(?:hat )?(?:[yzZYDfg]|LD|delta)(?:{_ONE})?|(?:hat )?d_?(?P<index2>[0-9])", "score"),
    (rf"r{_I}", "residual"),
    (r"Lambda\*?", "wilks"),
    (r"Delta|D", "projected_gap distance"),
    (r"(?i:inv\w*s_?b)", "product!"),
    (r"[AM]", "product"),
    (r"(?i:tr|trace)", "trace"),
    (r"(?i:det)", "determinant"),
]

# Words are matched in lower case. Other languages are read through their mathematics, so only a few are here.
_WORDS = [
    (
        r"eigen ?vec|eig_?vec|evecs|autovec|vect\w+ propr|\bld ?[0-9]|scalings"
        r"|特征向量|固有ベクトル|고유 ?벡터|собственн\w+ вект",
        "direction!",
    ),
    (
        r"linear discriminants|projection (?:vector|matrix|direction)|(?:fisher|optimal|unit) (?:vector|direction)",
        "direction!",
    ),
    (r"direction|weight|\baxis|coefficient|dire[cç]|richtung|normali[sz]ed|unit length|方向", "direction"),
    (r"eigen ?val|eig_?val|evals|eigenwert|autovalor|val\w+ propr", "eigenvalue!"),
    (
        r"特征值|固有値|고유 ?값|고윳값|собственн\w+ (?:знач|чис)",
        "eigenvalue!",
    ),
    (r"explained|proportion of trace|% of variance", "share!"),
    (r"share|proportion|percent|of the (?:total )?(?:variation|variance|trace|separation)|cumulative", "share"),
    (r"within|pooled|intra|innerhalb|类内", "within! projected_spread"),
    (r"between[- _]?(?:class|group|scatter)|inter-?cla|zwischen|类间", "between!"),
    (r"total|gesamt|all \w+ points", "total grand_mean"),
    (r"\bpca\b|\bpc ?[0-9]|principal", "principal"),
    (r"inver|\binv\b|_inv\b", "inverse"),
    (r"determinant|\bdet\b|行列式|определител", "determinant"),
    (r"scatter|covarian|kovarian|散度", "class_matrix within between"),
    (r"mean vector|group means|class means|means_|centroid", "mean! projected_mean"),
    (
        r"mean|average|cent(?:er|re)|m[eé]dia|mittel|moyenne|均值|平均|평균|средн|rata-rata",
        "mean grand_mean projected_mean",
    ),
    (r"\bgap\b|differ", "gap projected_gap"),
    (r"criterion|ratio\b|fisher(?:'s)? score|objective|separation|kriterium|crit[eéè]r", "criterion"),
    (
        r"threshold|cut|midpoint|halfway|boundary|dividing|trenn|umbral|schwell|seuil|corte|soglia"
        r"|阈值|閾値|しきい値|임계|порог",
        "threshold",
    ),
    (
        r"score|diskriminanzwert|puntuaci|project|lands|proje[cç]|proyec|transform|decision_|投影|射影|투영|проекц",
        "score projected_mean",
    ),
    (r"residual|deviation|cent(?:er|r)ed", "residual"),
    (r"prior", "prior"),
    (r"posterior|proba", "posterior"),
    (r"^(?:right|correct|wrong|misclassified|errors)\b", "tally"),
    (r"\btrace\b", "trace"),
    (r"wilks", "wilks"),
    (r"mahalanobis", "distance"),
    (r"canonical corr|\bcorrelation\W*$", "correlation"),
    (r"intercept|constant", "intercept threshold"),
    (r"coef_", "coef! intercept"),
    (r"\bnorm\b|length", "length"),
]

CLASS_WORDS = (
    r"class|clases?|classe|klasse|klas[ay]|kelas|group|grupo|groupe|gruppe|gruppo|population|poblaci[oó]n|category"
    r"|label|species|cultivar|класс|클래스|类别|クラス"
)
_CLASS = re.compile(
    rf"(?i:{CLASS_WORDS})[\s_=:$\\{{(«“\"']*(?:[A-Za-z]+[_{{]+)?([-+−]?[0-9]+|I{{1,3}}\b|[A-Z]\b|(?<= )[b-d]\b)"
    r"|(?:omega|pi|\b[CDGXKcP]\}?)_\{?([0-9A-D])\b|\b(?:omega|[CG])([0-9])\b|第([0-9])[类组]"
)
_SYMBOL_TABLE = [(re.compile(spelling), roles) for spelling, roles in _SYMBOLS]
_WORD_TABLE = [(re.compile(spelling), roles) for spelling, roles in _WORDS]


def _meanings(roles: str, index: str) -> list[Meaning]:
    return [Meaning(role.rstrip("!"), index, role.endswith("!")) for role in roles.split()]


@lru_cache(maxsize=4_000)
def of_symbol(name: str) -> tuple[Meaning, ...]:
    """Likeliest first."""
    found: list[Meaning] = []
    for spelling, roles in _SYMBOL_TABLE:
        if match := spelling.fullmatch(name):
            found += _meanings(roles, next((index for index in match.groupdict().values() if index), ""))
    return tuple(found) or (of_words(name) if len(name) > 3 and "^" not in name else ())


@lru_cache(maxsize=4_000)
def of_words(words: str) -> tuple[Meaning, ...]:
    """The roles that some words suggest, with the number or class that they end on."""
    ending = re.search(
        r"(?<![0-9.])#?([0-9]{1,2})\W*$|(?<!-)\b(?:class|group)[ _](?!scatter|mean|cov|matri)(\w+)|\b(I{1,3})\W*$",
        words,
        re.I,
    )
    index = (ending[1] or ending[2] or ending[3]) if ending else ""
    lower = words.lower()
    found = [meaning for pattern, roles in _WORD_TABLE if pattern.search(lower) for meaning in _meanings(roles, index)]
    # `Scatter` may be any of three matrices, unless another word says which.
    sure = {meaning.role for meaning in found if meaning.firm} & {"within", "between"}
    others = {"within", "between", *(() if index else ("class_matrix",))} - sure if sure else set()
    return tuple(meaning for meaning in found if meaning.role not in others)


def with_dropped_subscripts(node: Node) -> Node:
    """`Sw` and `Sb` as names, where TeX without its underscore makes them products. In `w^T Sw` it is one."""
    if node.kind != "product":
        return node
    factors: list[Node] = []
    for factor in node.args:
        base = factor.args[0] if factor.kind == "power" else factor
        is_form = len(factors) > 1 and factors[-2].is_call("T") and factor is node.args[-1]
        if factors and factors[-1].text == "S" and base.text in ("w", "W", "b", "B") and not is_form:
            name = Node("name", text=f"S_{base.text}")
            factors[-1] = name if base is factor else factor._replace(args=(name, *factor.args[1:]))
        else:
            factors.append(factor)
    return node._replace(args=tuple(factors)) if len(factors) > 1 else factors[0]


def classes_named(words: str) -> set[str]:
    return {next(filter(None, match.groups())) for match in _CLASS.finditer(spelled(words))}


def class_named(words: str) -> str | None:
    """The last class that some words name: the 1 of `Class 1`, `C_1` or `\\omega_1`."""
    matches = list(_CLASS.finditer(spelled(words)))
    if not matches and (side := re.search(r"(?i)\b(positiv|negativ)\w*[^\n]{0,20}\W*$|\(([A-D])\)\W*$", words)):
        return side[2] or ("+" if side[1].lower() == "positiv" else "-")
    worded = [match for match in matches if match[1]]
    close = worded[-1:] if worded and matches[-1].start() - worded[-1].end() < 25 else matches[-1:]
    return next((group.replace("−", "-") for match in close for group in match.groups() if group), None)


@lru_cache(maxsize=64)
def last_clause(lead: str) -> str:
    """The end of the text before a statement: its sentence or line, without TeX's commands."""
    words = re.sub(
        r"\\(?:begin|end)\{\w+\*?\}|\\(?:left|right|text\w*|math\w+|q?quad)|\$|\\[\[\]()\\]|[{}&]", " ", lead
    )
    clauses = [clause for clause in re.split(r"\n|(?<=\w\w)[.?!。;]\s", words) if re.search(r"[^\W\d]", clause)]
    return " ".join(clauses[-1].split()) if clauses else ""
