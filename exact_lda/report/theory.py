"""The general theorems, each with its argument and with how much of that SymPy established."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from exact_lda.report import identities
from exact_lda.report.blocks import Block, Report, Step
from exact_lda.report.formulas import BETWEEN, display
from exact_lda.report.identities import MOST_CLASSES, MOST_FEATURES, Identities, are_equal


class Theorem(NamedTuple):
    title: str
    argument: Sequence[Block]
    sides: Callable[[], Identities]
    checked: str
    """What SymPy shows, and how far."""
    written: str = ""
    """What is left to the written argument."""

    def holds(self) -> bool:
        return all(are_equal(left, right) for left, right in self.sides())


_SETTING: list[Block] = [
    r"There are $n$ points with $d$ features, in $C$ classes. Class $c$ has $n_c$ points and the mean $\mu_c$, and "
    r"$\mu$ is the mean of all the points. A point's residual $r_i$ is the point less the mean of its class. For two "
    r"classes $A$ and $B$, the gap is $g = \mu_B - \mu_A$.",
    display(
        ["S_W", r"\sum_i r_i r_i^\top"],
        [BETWEEN, r"\sum_c n_c (\mu_c - \mu)(\mu_c - \mu)^\top"],
        ["J(w)", r"\frac{(g^\top w)^2}{w^\top S_W w}"],
    ),
    "Each section ends by saying how it was established. SymPy expands both sides of an identity and compares them "
    "term by term. Where that is done for every dimension, the sizes of the matrices are symbols too. The sentences "
    "that lead to an identity or away from it are written argument, and no program has checked them.",
]

THEOREMS = [
    Theorem(
        "Scatter is a matrix product",
        [
            "Let $R$ have the residuals as its rows. Entry by entry,",
            display([r"(R^\top R)_{jk}", r"\sum_i r_{ij} r_{ik}", "(S_W)_{jk}"]),
            r"So $S_W = R^\top R$, which is its own transpose.",
        ],
        identities.scatter_as_product,
        "the entries and the symmetry, for every dimension and any number of points",
    ),
    Theorem(
        "Spread is a sum of squares",
        [
            display([r"w^\top S_W w", r"(Rw)^\top (Rw)", r"\sum_i (w^\top r_i)^2"]),
            "This is never negative, and is zero only if $Rw = 0$. So $S_W$ is positive semidefinite, and it is "
            "positive definite exactly when $d$ of the residuals are independent.",
        ],
        identities.spread_as_squares,
        "the first equality, for every dimension",
        "reading it as a sum of squares, and the conclusion",
    ),
    Theorem(
        "Only the direction matters",
        [
            r"For a number $c \ne 0$, the numerator and the denominator gain the same factor:",
            display(["J(cw)", r"\frac{c^2 (g^\top w)^2}{c^2\, w^\top S_W w}", "J(w)"]),
        ],
        identities.scale_invariance,
        "both factors, for every dimension",
    ),
    Theorem(
        "The two gradients",
        [
            r"For any square $M$, the gradient of $w^\top M w$ is $(M + M^\top) w$. Both $g g^\top$ and $S_W$ are "
            "symmetric, so",
            display([r"\nabla (g^\top w)^2", r"2 g g^\top w"], [r"\nabla (w^\top S_W w)", "2 S_W w"]),
        ],
        identities.gradients,
        "all three gradients, for every dimension",
    ),
    Theorem(
        "The Lagrange condition",
        [
            rf"Let $G$ be $g g^\top$ or ${BETWEEN}$. To maximise $w^\top G w$ subject to $w^\top S_W w = 1$, take",
            display(
                [r"\mathcal{L}(w, \lambda)", r"w^\top G w - \lambda (w^\top S_W w - 1)"],
                [r"\nabla_w \mathcal{L}", r"2 (G w - \lambda S_W w)"],
            ),
            "The constraint's own gradient is not zero where the constraint holds, so every maximum solves "
            r"$G w = \lambda S_W w$. Multiplying by $w^\top$ shows that $\lambda$ is the value reached.",
        ],
        identities.lagrange_condition,
        "the gradient, for any symmetric matrices of every dimension",
        "the appeal to Lagrange's theorem",
    ),
    Theorem(
        "The solution is an eigenvector",
        [
            r"Let $S_W$ be positive definite, $g \ne 0$ and $u = S_W^{-1} g$. Then",
            display([r"g g^\top u", r"(g^\top u)\, S_W u"], [r"u^\top S_W u", r"g^\top u"]),
            r"So $u$ is an eigenvector with the eigenvalue $g^\top u$, and $J(u) = g^\top u$.",
        ],
        identities.eigenvector,
        r"both identities, for every dimension, with $S_W = L^\top L$ for an invertible $L$",
        "that every positive definite matrix has this form",
    ),
    Theorem(
        "No other eigenvalue is positive",
        [
            display([r"\det(g g^\top - t S_W)", r"\det(S_W)\, (-t)^{d - 1} (g^\top u - t)"]),
            r"The reason is that $S_W^{-1} g g^\top = u g^\top$ has rank one and the trace $g^\top u$.",
        ],
        identities.characteristic_polynomial,
        f"the determinant, with every entry a symbol, for $d$ up to {MOST_FEATURES}",
        "the case of larger $d$",
    ),
    Theorem(
        "No direction does better",
        [
            "Complete the square. For any number $t$,",
            display([r"(w - tu)^\top S_W (w - tu)", r"w^\top S_W w - 2t\, g^\top w + t^2 g^\top u"]),
            r"Choose $t = g^\top w / g^\top u$, and multiply by $g^\top u$:",
            display([r"(g^\top u)\, (w - tu)^\top S_W (w - tu)", r"(g^\top u)\, w^\top S_W w - (g^\top w)^2"]),
            r"The left side is not negative, so $J(w) \le g^\top u$, with equality only if $w$ is a multiple of $u$.",
        ],
        identities.completed_square,
        "both identities, for every dimension",
        "the inequality that follows from them",
    ),
    Theorem(
        "The between-class scatter of two classes",
        [
            r"The offsets $\mu_A - \mu$ and $\mu_B - \mu$ are $-n_B g/n$ and $n_A g/n$, and so",
            display([BETWEEN, r"\frac{n_A n_B}{n} g g^\top"]),
        ],
        identities.between_of_two,
        "this formula, for every dimension and all class sizes",
    ),
    Theorem(
        "The class offsets are dependent",
        [
            r"Since $n \mu = \sum_c n_c \mu_c$,",
            display([r"\sum_c n_c (\mu_c - \mu)", "0"]),
            rf"The offsets therefore span at most $C - 1$ dimensions. So does the range of ${BETWEEN}$, and at most "
            r"$\min(d, C - 1)$ eigenvalues are positive.",
        ],
        identities.dependent_offsets,
        f"the sum, for every dimension and all class sizes, for $C$ up to {MOST_CLASSES}",
        "the case of larger $C$, and the count of eigenvalues",
    ),
    Theorem(
        "The directions are orthogonal under the scatter",
        [
            rf"Write $e_k = {BETWEEN} w_k - \lambda_k S_W w_k$. Because both matrices are symmetric,",
            display([r"w_j^\top e_k - w_k^\top e_j", r"(\lambda_j - \lambda_k)\, w_j^\top S_W w_k"]),
            r"For two eigenvectors the left side is zero. If their eigenvalues differ, $w_j^\top S_W w_k = 0$.",
        ],
        identities.orthogonality,
        "the identity, for every dimension",
        "the conclusion for eigenvectors",
    ),
    Theorem(
        "A change of features changes nothing",
        [
            r"Replace each point $x$ by $Ax$, for an invertible $A$. The gap becomes $Ag$ and the scatter "
            r"$A S_W A^\top$. The direction $\tilde w = (A^{-1})^\top w$ then has the gap and the spread that $w$ had:",
            display([r"(Ag)^\top \tilde w", r"g^\top w"], [r"\tilde w^\top A S_W A^\top \tilde w", r"w^\top S_W w"]),
            "So the best value of $J$ is the same in any units. With a ridge, that is no longer so.",
        ],
        identities.change_of_features,
        "the new scatter and both identities, for every dimension",
    ),
]

CONTROL = Theorem(
    "A false statement, as a control",
    [
        "A method that accepts everything proves nothing. So the same comparison is given the claim that the gradient "
        r"of $w^\top M w$ is $2Mw$ for any square $M$. That is false: the two differ by $(M^\top - M) w$."
    ],
    identities.false_gradient,
    "this claim",
)


def theory() -> Report:
    outcomes, is_fooled = [theorem.holds() for theorem in THEOREMS], CONTROL.holds()
    steps = [Step(t.title, [*t.argument, _standing(t, holds)]) for t, holds in zip(THEOREMS, outcomes, strict=True)]
    verdict = (
        f"FAILED: SymPy accepted {CONTROL.checked}." if is_fooled else f"SymPy rejected {CONTROL.checked}, as it must."
    )
    steps = [Step("Setting", _SETTING), *steps, Step(CONTROL.title, [*CONTROL.argument, verdict])]
    return Report("Fisher's linear discriminant: the general theorems", steps, all(outcomes) and not is_fooled)


def _standing(theorem: Theorem, holds: bool) -> str:
    if not holds:
        return f"FAILED: SymPy could not show {theorem.checked}."
    return f"Shown by SymPy: {theorem.checked}." + f" By written argument: {theorem.written}." * bool(theorem.written)
