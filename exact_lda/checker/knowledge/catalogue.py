"""The quantities that an example may print under one setting, by the role that they play."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import combinations, permutations

from exact_lda.checker.knowledge.coincidence import nudged
from exact_lda.checker.knowledge.known import Known, Shown, added, apply, attempt, computed, entries_of, worst
from exact_lda.checker.knowledge.setting import Setting
from exact_lda.errors import Undefined
from exact_lda.exact.eigen import Eigenproblem
from exact_lda.exact.matrix import Matrix, matrix_sum
from exact_lda.exact.real import estimate
from exact_lda.model.conventions import reference
from exact_lda.model.evaluator import Evaluator
from exact_lda.model.model import Model
from exact_lda.model.operations import Value, as_matrix, as_scalar, numeric

MOST_POINTS = 400
"""Past this many, a document is not searched for each point's own numbers."""


@dataclass
class Source:
    """An example's model, and what the document has printed for its quantities so far."""

    model: Model
    printed: dict[str, Shown] = field(default_factory=dict)
    reruns: dict[str, Shown] = field(default_factory=dict)
    catalogues: dict[Setting, Catalogue] = field(default_factory=dict)
    _named: dict[object, Known] = field(default_factory=dict)

    @cached_property
    def evaluator(self) -> Evaluator:
        return Evaluator(self.model)

    @cached_property
    def nudged(self) -> Evaluator:
        return nudged(self.model)

    @cached_property
    def labels(self) -> list[str]:
        return [reference(label) for label in self.model.classes]

    def under(self, setting: Setting) -> Catalogue:
        if setting not in self.catalogues:
            self.catalogues[setting] = Catalogue(self, setting)
        return self.catalogues[setting]

    def record(self, quantity: str, shown: Shown) -> None:
        self.printed[quantity] = shown
        self.reruns.clear()

    def named(self, quantity: str, recipe: Callable[[], Shown] | None = None) -> Known:
        if (quantity, recipe) not in self._named:
            self._named[quantity, recipe] = self.tracked(
                Known(numeric(self.evaluator.value(quantity)), quantity, recipe)
            )
        return self._named[quantity, recipe]

    def tracked(self, known: Known, quantity: str | None = None) -> Known:
        """Once the document prints this quantity, the second run uses what it printed."""
        name = quantity or known.quantity

        def rerun() -> Shown:
            if name in self.printed:
                return self.printed[name]
            if name not in self.reruns:
                self.reruns[name] = self._with_printed_entries(tracked, known.shown())
            return self.reruns[name]

        tracked = known.changed(name, rerun if name else known.rerun)
        return tracked

    def _with_printed_entries(self, known: Known, shown: Shown) -> Shown:
        """A vector or matrix may have been printed one entry at a time."""
        if not 1 < len(known.floats) <= 16 or len(entries_of(shown.value)) != len(known.floats):
            return shown
        entries = [self.printed.get(entry.quantity) for entry in known.entries()]
        values = (
            as_scalar(entry.value) if entry else value
            for entry, value in zip(entries, entries_of(shown.value), strict=True)
        )
        return Shown(Matrix(*known.shape, values), worst([*(entry.blame for entry in entries if entry), shown.blame]))

    def each(self, *quantities: str) -> list[Known]:
        return existing(partial(self.named, quantity) for quantity in quantities)

    def items(self, quantity: str) -> list[Known]:
        """The members of a list, such as the eigenvalues."""
        values = attempt(lambda: self.evaluator.value(quantity))
        count = len(values) if isinstance(values, tuple) else 0
        return self.each(*(f"{quantity}[{number}]" for number in range(1, count + 1)))


def existing(makers: Iterable[Callable[[], Known]]) -> list[Known]:
    return [known for make in makers if (known := attempt(make))]


@dataclass(eq=False)
class Catalogue:
    """Each property is a list, which is empty where the data does not give that quantity."""

    source: Source
    setting: Setting

    @property
    def model(self) -> Model:
        return self.source.model

    def _for_classes(self, make: Callable[[int], Known]) -> list[Known]:
        return attempt(lambda: [make(c) for c in range(self.model.C)]) or []

    def _formula(self, name: str, of: int = 0) -> str:
        labels = self.source.labels
        formula = self.setting.convention.definition(name, labels, labels[of])
        return formula.replace("within", f"({self._formula('within')})") if formula.endswith("- within") else formula

    # Standardised features have irrational units, so the model stays in the raw ones and each result is converted.

    def _in_units(self, formula: str, kind: str) -> str:
        if self.setting.standardised == "no":
            return formula
        scale = f"inv(diag({self.setting.standardised}))"
        return {"place": f"{scale} ({formula} - mu)", "step": f"{scale} ({formula})"}.get(
            kind, f"{scale} ({formula}) {scale}"
        )

    @cached_property
    def means(self) -> list[Known]:
        return self._for_classes(lambda c: self.source.named(self._in_units(f"mean({self.source.labels[c]})", "place")))

    @cached_property
    def grand_means(self) -> list[Known]:
        if not self.means:
            return []
        middle = added(self.means) / Known.given(self.model.C)
        return [*self.source.each(self._in_units("mu", "place")), self.source.tracked(middle)]

    @cached_property
    def sizes(self) -> list[Known]:
        return self._for_classes(lambda c: self.source.named(f"n({self.source.labels[c]})"))

    @cached_property
    def class_matrices(self) -> list[Known]:
        return self._for_classes(lambda c: self._defined(self._formula("class_matrix", c), self._about_printed_means))

    @cached_property
    def plain_within(self) -> list[Known]:
        """Before any ridge."""
        return existing([lambda: self._defined(self._formula("within"), self._of_printed_scatters)])

    @cached_property
    def within(self) -> list[Known]:
        if self.setting.ridge == "0":
            return self.plain_within
        ridge = self.source.named(f"{self.setting.ridge} I")
        return [self.source.tracked(within + ridge) for within in self.plain_within]

    @cached_property
    def between(self) -> list[Known]:
        if self.setting.between == "gap":
            return [
                self.source.tracked(apply("outer", gap), self._in_units("g g^T", "matrix")) for gap in self.gaps[:1]
            ]
        return existing([lambda: self._defined(self._formula("between"), self._about_printed_means)])

    @cached_property
    def gaps(self) -> list[Known]:
        """The author's own gap first; then the other way round, or that of each pair of classes."""
        pairs = [(a, b) for a, b in combinations(self.means[:6], 2)]
        if self.model.C > 2 or not pairs:
            return [self.source.tracked(gap) for a, b in pairs for gap in (a - b, b - a)]
        first, second = self.means
        gaps = [
            self.source.tracked(gap, self._in_units(name, "step"))
            for gap, name in ((second - first, "g"), (first - second, "-g"))
        ]
        return gaps if self.setting.gap == "second-first" else gaps[::-1]

    def _defined(self, formula: str, shown_model: Callable[[], tuple[Model, list[Shown]]]) -> Known:
        def recipe() -> Shown:
            model, inputs = shown_model()
            return Shown(numeric(Evaluator(model).value(formula)), worst(shown.blame for shown in inputs))

        return self.source.named(
            self._in_units(formula, "matrix"), recipe if self.setting.standardised == "no" else None
        )

    def _about_printed_means(self) -> tuple[Model, list[Shown]]:
        sample, shown = self.model.sample, [mean.shown() for mean in self.means]
        if not sample.means:
            return self.model, []
        means, scatters = tuple(as_matrix(mean.value) for mean in shown), sample.scatters
        if scatters and sample.sizes and sample.points:
            shifts = [ours - theirs for ours, theirs in zip(sample.means, means, strict=True)]
            scatters = [S + shift @ shift.T * n for S, shift, n in zip(scatters, shifts, sample.sizes, strict=True)]
        return replace(self.model, sample=replace(sample, means=means, scatters=scatters)), shown

    def _of_printed_scatters(self) -> tuple[Model, list[Shown]]:
        shown = [matrix.shown() for matrix in self.class_matrices]
        if not shown:
            return self.model, []
        scatters = []
        for c, (matrix, printed) in enumerate(zip(self.class_matrices, shown, strict=True)):
            trace = as_matrix(matrix.true).trace()
            scatters.append(as_matrix(printed.value) * (self.model.scatter(c).trace() / trace if trace else 1))
        sample = replace(self.model.sample, scatters=scatters, within=matrix_sum(scatters))
        return replace(self.model, sample=sample), shown

    def _from_within(self, make: Callable[[Known], Known]) -> list[Known]:
        return [self.source.tracked(known) for known in existing(partial(make, within) for within in self.within)]

    @cached_property
    def inverse(self) -> list[Known]:
        """By hand, a small matrix is inverted through its determinant, so the printed one is what reruns."""
        exact = self._from_within(partial(apply, "inv"))
        by_hand = (adjugate / det for adjugate, det in zip(self.adjugate, self.determinant, strict=False))
        if not exact or self.model.d > 3:
            return exact
        return [self.source.tracked(other, one.quantity) for one, other in zip(exact, by_hand, strict=False)]

    @cached_property
    def determinant(self) -> list[Known]:
        return self._from_within(partial(apply, "det"))

    @cached_property
    def adjugate(self) -> list[Known]:
        return self._from_within(partial(apply, "adj"))

    @cached_property
    def total(self) -> list[Known]:
        sums = [within + between for within in self.within for between in self.between]
        return [
            *self.source.each(*(self._in_units(f"S_total{by}", "matrix") for by in ("", " / n", " / (n - 1)"))),
            *sums,
        ]

    @cached_property
    def product(self) -> list[Known]:
        return [self.source.tracked(inverse * between) for inverse in self.inverse for between in self.between]

    @property
    def is_plain(self) -> bool:
        return (self.setting.within, self.setting.standardised, self.setting.ridge) == ("raw", "no", "0")

    @cached_property
    def weights(self) -> list[Known]:
        """The direction as solved, for each of `gaps`."""
        if self.inverse:
            solved = [self.inverse[0] * gap for gap in self.gaps]
        else:
            solved = existing(partial(apply, "solve", within, gap) for within in self.within for gap in self.gaps)
        names = [{"g": "u", "-g": "-u"}.get(gap.quantity) if self.is_plain else None for gap in self.gaps]
        return [self.source.tracked(known, name) for known, name in zip(solved, names, strict=False)]

    @cached_property
    def criterion(self) -> list[Known]:
        scores = [gap.dot(weights) for gap, weights in zip(self.gaps, self.weights, strict=False)][::2]
        return [self.source.tracked(score, "J" if self.is_plain and self.model.C == 2 else None) for score in scores]

    def _spectral(self, function: str) -> list[Known]:
        """`eig` or `eigvec` of the between and within matrices, one at a time."""
        if not (self.between and self.within and (self.means or self.setting.standardised == "no")):
            return []
        raw = (
            self if self.setting.standardised == "no" else self.source.under(self.setting.changed("standardised", "no"))
        )
        between, within = raw.between[0], raw.within[0]
        name = f"{function}({between.quantity}, {within.quantity})"
        if name in ("eig(S_between, S_W)", "eigvec(S_between, S_W)"):
            name = "eigenvalues" if function == "eig" else "directions"
        found = attempt(lambda: self._solved(function, between.true, within.true)) or ()

        def member(at: int) -> Known:
            is_zero = function == "eig" and at >= len(self.model.spectrum.values)
            quantity = f"eig(S_between, S_W)[{at + 1}]" if is_zero and name == "eigenvalues" else f"{name}[{at + 1}]"
            return self.source.tracked(Known(numeric(found[at]), quantity, partial(self._rerun_spectral, function, at)))

        return existing(partial(member, at) for at in range(len(found)))

    def _solved(self, function: str, between: Value, within: Value) -> tuple[Value, ...]:
        pencil = self.source.evaluator.pencil(between, within)
        return pencil.values if function == "eig" else pencil.vectors

    def _rerun_spectral(self, function: str, at: int) -> Shown:
        is_printed = self.product and self.product[0].quantity in self.source.printed
        inputs = (
            [self.product[0].shown(), Shown(Matrix.identity(self.model.d))]
            if is_printed
            else [self.between[0].shown(), self.within[0].shown()]
        )
        matrices = (Matrix(self.model.d, self.model.d, map(estimate, entries_of(shown.value))) for shown in inputs)
        found = self._solved(function, *matrices)
        if at >= len(found):
            raise Undefined("the printed matrices have too few real eigenvalues")
        return Shown(numeric(found[at]), worst(shown.blame for shown in inputs))

    @cached_property
    def eigenvalues(self) -> list[Known]:
        return self._spectral("eig")

    @cached_property
    def total_eigenvalues(self) -> list[Known]:
        """Of the between matrix against the total one: the squared canonical correlations."""
        return [value * value for value in self.source.items("correlations")]

    @cached_property
    def axes(self) -> list[Known]:
        """Unit directions."""
        if self.model.C == 2 and self.weights and any(self.weights[0].floats):
            forward = self.weights[0] if self.setting.gap == "second-first" else -self.weights[0]
            is_v = self.setting.standardised == "no" and attempt(
                lambda: apply("unit", forward).is_same(self.source.named("v"))
            )
            return [self.source.tracked(apply("unit", forward), "v" if is_v else None)]
        axes = self._spectral("eigvec")
        if self.setting.standardised == "no" or not axes:
            return axes
        scale = self.source.named(f"diag({self.setting.standardised})")
        return [self.source.tracked(apply("unit", scale * axis).rerunning(axis.rerun)) for axis in axes]

    @cached_property
    def spare_axis(self) -> list[Known]:
        """The eigenvector of a simple zero eigenvalue."""
        if len(self.axes) + 1 != self.model.d or self.setting.standardised != "no":
            return []
        return self.source.each(*(f"unit(null({between.quantity})[1])" for between in self.between))

    @cached_property
    def shares(self) -> list[Known]:
        positive = [value for value in self.eigenvalues if value.floats[0] > 0]
        if not positive:
            return []
        whole = added(positive)
        shares = [value / whole for value in self.eigenvalues]
        named = self.source.items("shares")
        return [next((share.spelled(n.quantity) for n in named if n.is_same(share)), share) for share in shares]

    @cached_property
    def polynomial(self) -> list[Known]:
        """The coefficients of det(λI - within⁻¹ between), from the constant up."""
        if not self.product or self.model.d > 20 or self.setting.standardised != "no":
            return []
        product, d = self.product[0], self.model.d
        terms = [term.spelled("") for term in computed("", _coefficients, product).entries()[:d]]
        terms[0] = apply("det", product) if d % 2 == 0 else -apply("det", product)
        terms[-1] = -apply("trace", product)
        return [*terms, Known.given(1)]

    @cached_property
    def shifted(self) -> list[Known]:
        """The matrices whose null vectors are the eigenvectors."""
        return [matrix - value * self.source.named("I") for matrix in self.product for value in self.eigenvalues[:3]]

    @cached_property
    def ratios(self) -> list[Known]:
        """One entry of an eigenvector over another, as solving for it by hand gives."""
        axes = (*self.axes, *self.spare_axis) if self.model.d <= 3 else ()
        pairs = (pair for axis in axes for pair in permutations(axis.entries(), 2))
        return [self.source.tracked(top / bottom) for top, bottom in pairs if abs(bottom.floats[0]) > 1e-12]

    @cached_property
    def has_points(self) -> bool:
        return bool(self.model.sample.points) and self.model.n <= MOST_POINTS

    @cached_property
    def points(self) -> list[list[Known]]:
        """By class."""
        if not self.has_points:
            return []
        raw = [
            [Known(numeric(self.model.points(c).row(i)), f"x({label}, {i + 1})") for i in range(self.model.sizes[c])]
            for c, label in enumerate(self.source.labels)
        ]
        if self.setting.standardised == "no":
            return raw
        scale, centre = self.source.named(f"inv(diag({self.setting.standardised}))"), self.source.named("mu")
        return [[scale * (x - centre) for x in members] for members in raw]

    @cached_property
    def residuals(self) -> list[list[Known]]:
        return [
            [
                self.source.tracked(x - mean, "residual" + x.quantity[1:] if x.quantity[0] == "x" else None)
                for x in members
            ]
            for members, mean in zip(self.points, self.means, strict=False)
        ]

    @cached_property
    def outer_products(self) -> list[list[Known]]:
        return [
            [self.source.tracked(apply("outer", r)) for r in members] for members in self.residuals if self.model.d < 6
        ]

    @cached_property
    def offsets(self) -> list[Known]:
        """Each class mean less the overall mean."""
        return [self.source.tracked(mean - centre) for centre in self.grand_means for mean in self.means]

    @cached_property
    def between_terms(self) -> list[list[Known]]:
        """Each class's part of the between matrix: weighted by its size, and not."""
        outers = [apply("outer", offset) for offset in self.offsets[: self.model.C]]
        weighted = [outer * size for outer, size in zip(outers, self.sizes, strict=False)]
        return [[self.source.tracked(term) for term in terms] for terms in (weighted, outers) if terms]

    @cached_property
    def deviations(self) -> list[Known]:
        """Each feature's standard deviation within the classes."""
        return [apply("sqrt", apply("diag", within)) for within in self.within if self.model.d > 1]


def _coefficients(matrix: Value) -> Value:
    return Matrix.vector(Eigenproblem(as_matrix(matrix)).polynomial.coeffs())
