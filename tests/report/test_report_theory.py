"""The general theorems hold, and the way that they are shown can fail."""

import pytest
from sympy import Matrix, Symbol

from exact_lda.cli import main
from exact_lda.report import identities, theory
from exact_lda.report.identities import M, N, are_equal, w, w_2


@pytest.mark.parametrize("theorem", theory.THEOREMS, ids=lambda theorem: theorem.title)
def test_each_identity_holds_and_is_not_vacuous(theorem):
    sides = list(theorem.sides())
    assert sides
    for left, right in sides:
        assert are_equal(left, right)
        assert not are_equal(left, 2 * right) and not are_equal(left, -right)


def test_the_comparison_assumes_no_symmetry_and_no_commuting():
    assert not are_equal(M * N, N * M)
    assert not are_equal(w.T * M * w_2, w_2.T * M * w)
    assert not are_equal(w * w_2.T, w_2 * w.T)
    assert are_equal(w.T * M * w_2, w_2.T * M.T * w)


def test_the_control_is_false_and_is_rejected():
    x = Matrix([Symbol("x"), Symbol("y")])
    lopsided = Matrix([[0, 1], [0, 0]])
    assert 2 * lopsided * x != (x.T * lopsided * x).jacobian(x).T
    assert not theory.CONTROL.holds()


def test_prove_fails_if_a_theorem_does(monkeypatch, capsys):
    monkeypatch.setattr(theory, "THEOREMS", [theory.THEOREMS[3]._replace(sides=identities.false_gradient)])
    assert main(["prove", "--format", "md"]) == 1
    assert "FAILED: SymPy could not show" in capsys.readouterr().out


def test_prove_fails_if_the_comparison_accepts_everything(monkeypatch, capsys):
    monkeypatch.setattr(theory, "are_equal", lambda left, right: True)
    assert main(["prove", "--format", "html"]) == 1
    assert "FAILED: SymPy accepted" in capsys.readouterr().out
