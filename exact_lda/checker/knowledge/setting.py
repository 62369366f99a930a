"""The choices that an author has made, and how each quantity is spelled under them."""

from __future__ import annotations

from dataclasses import dataclass, replace

from exact_lda.model.conventions import BETWEEN, CLASS_MATRIX, GAP, WITHIN, Convention, named

STANDARDISED = {"no": "", "sd": "features are standardised over n", "sample_sd": "features are standardised over n - 1"}
CHOICES: dict[str, tuple[str, ...]] = {
    "standardised": tuple(STANDARDISED),
    "class_matrix": tuple(CLASS_MATRIX),
    "within": tuple(WITHIN),
    "gap": tuple(GAP),
    "between": tuple(BETWEEN),
}


@dataclass(frozen=True)
class Setting:
    """A convention, with the preparation of the data. Each word is one of its field's `CHOICES`."""

    standardised: str = "no"
    class_matrix: str = "raw"
    within: str = "raw"
    gap: str = "second-first"
    between: str = "weighted"
    ridge: str = "0"
    """Added to the within matrix after any division."""

    def changed(self, field: str, choice: str) -> Setting:
        return replace(self, **{field: choice})

    @property
    def convention(self) -> Convention:
        return Convention(self.class_matrix, self.within, self.between, self.gap)

    def words(self, fields: set[str]) -> list[str]:
        """What the given fields say, for a person."""
        said = {
            "standardised": STANDARDISED[self.standardised],
            "within": WITHIN[self.within].words,
            "class_matrix": CLASS_MATRIX[self.class_matrix].words,
            "ridge": f"a ridge of {self.ridge} is added",
            "between": BETWEEN[self.between].words,
            "gap": GAP[self.gap].words,
        }
        if "within" in fields and self.class_matrix != self.within:
            said["class_matrix"] = "class matrices: " + said["class_matrix"]
        elif "within" in fields:
            del said["class_matrix"]
        return [words for field, words in said.items() if field in fields and words]


def setting_named(name: str, settled: Setting, class_count: int) -> Setting:
    """A named convention fixes the divisors. The rest is as the document has it."""
    convention = named(name, class_count)
    return replace(settled, class_matrix=convention.class_matrix, within=convention.within)
