"""The verdict on a random 8-bit comparator is that of its whole truth table."""

import operator
import random
from itertools import product

import jax.numpy as jnp
import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.verifier import lint
from hlo_kit.verifier.analyses import search, smt


class Comparator:
    """Writes ops, and beside each works out its table over all pairs with plain 64-bit arithmetic."""

    def __init__(self, seed):
        self.random, self.lines = random.Random(seed), []
        self.signed = self.random.random() < 0.5
        self.type = "tensor<i8>" if self.signed else "tensor<ui8>"
        values = self.wrap(np.arange(256))
        self.tables = {"%a": values[:, None], "%b": values[None, :]}

    def wrap(self, x):
        return (x + 128) % 256 - 128 if self.signed else x % 256

    def emit(self, text, table):
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = stablehlo.{text}")
        self.tables[name] = table
        return name

    def constant(self, number):
        return self.emit(f"constant dense<{self.wrap(number)}> : {self.type}", np.array(self.wrap(number)))

    def arithmetic(self, op, x, y):
        a, b = self.tables[x], self.tables[y]
        quotient = np.sign(a) * np.sign(b) * (abs(a) // np.maximum(abs(b), 1))
        amount = np.minimum(b % 256, 8)
        table = {
            "add": a + b,
            "subtract": a - b,
            "multiply": a * b,
            "divide": np.where(b == 0, -1, quotient),
            "remainder": a - quotient * b,
            "and": a & b,
            "or": a | b,
            "xor": a ^ b,
            "maximum": np.maximum(a, b),
            "minimum": np.minimum(a, b),
            "shift_left": a << amount,
            "shift_right_logical": a % 256 >> amount,
            "shift_right_arithmetic": (a + 128) % 256 - 128 >> amount,
        }[op]
        return self.emit(f"{op} {x}, {y} : {self.type}", self.wrap(table))

    def compare(self, direction, x, y):
        table = getattr(operator, direction.lower())(self.tables[x], self.tables[y])
        return self.emit(f"compare {direction}, {x}, {y} : ({self.type}, {self.type}) -> tensor<i1>", table)

    def logic(self, op, p, q):
        return self.emit(f"{op} {p}, {q} : tensor<i1>", getattr(np, f"logical_{op}")(self.tables[p], self.tables[q]))

    def keys(self):
        """Mostly the same function of each side, which makes an order, and sometimes not quite."""
        x, y, pick = "%a", "%b", self.random.choice
        for _ in range(self.random.randrange(4)):
            op = pick(
                [
                    *("add", "subtract", "multiply", "divide", "remainder", "and", "or", "xor", "maximum", "minimum"),
                    *("shift_left", "shift_right_logical", "shift_right_arithmetic"),
                ]
            )
            number = self.random.randrange(9 if "shift" in op else 256)
            left = pick([self.constant(number)] * 4 + ["%a"])
            right = "%b" if left == "%a" else self.constant(number + (self.random.random() < 0.1))
            x, y = self.arithmetic(op, x, left), self.arithmetic(op, y, right)
        return x, y

    def test(self, depth):
        (x, y), pick = self.keys(), self.random.choice
        first = self.compare(pick(["LT", "GT"] * 6 + ["LE", "GE", "EQ", "NE"]), x, y)
        match pick(["plain", "then", "then", "and", "or", "xor", "except"]) if depth else "plain":
            case "plain":
                return first
            case "then":
                return self.logic("or", first, self.logic("and", self.compare("EQ", x, y), self.test(depth - 1)))
            case "except":
                return self.logic("and", first, self.compare("NE", x, self.constant(self.random.randrange(256))))
            case op:
                return self.logic(op, first, self.test(depth - 1))

    def module_and_table(self):
        answer = self.test(2)
        keys, body = self.type.replace("<", "<64x"), "\n".join(self.lines)
        text = f"""func.func @main(%x: {keys}) -> {keys} {{
          %r = "stablehlo.sort"(%x) <{{dimension = 0 : i64, is_stable = true}}> ({{
          ^bb0(%a: {self.type}, %b: {self.type}):
            {body}
            stablehlo.return {answer} : tensor<i1>
          }}) : ({keys}) -> {keys}
          return %r : {keys}
        }}"""
        return hk.parse(text), np.broadcast_to(self.tables[answer], (256, 256))


def is_strict_weak_order(less):
    def is_transitive(relation):
        return not ((relation.astype(np.float32) @ relation.astype(np.float32) > 0) & ~relation).any()

    return not less.diagonal().any() and is_transitive(less) and is_transitive(~less & ~less.T)


@pytest.mark.parametrize(
    "seeds", [range(50), pytest.param(range(50, 250), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_the_verdict_equals_brute_force(seeds):
    verdicts = []
    for seed in seeds:
        module, table = Comparator(seed).module_and_table()
        verdicts.append(is_strict_weak_order(table))
        assert [found.severity for found in lint(module, select="sort")] == ["error"] * (not verdicts[-1]), seed
    assert 0.2 < np.mean(verdicts) < 0.8


@pytest.fixture
def hurried_solver(monkeypatch):
    monkeypatch.setattr(smt, "_RESOURCE_LIMIT", 1)
    search.decide.cache_clear()
    yield
    search.decide.cache_clear()


@pytest.mark.parametrize(("dtype", "rules"), [("i8", ["comparator-not-strict"]), ("i32", [])])
def test_a_solver_that_gives_up_finds_nothing_and_small_keys_are_all_tried(hurried_solver, dtype, rules):
    module = hk.build(lambda x: hk.ops.sort(x, lambda a, b: (a < b) | ((a == 99) & (b == 99))), f"8x{dtype}")
    assert [found.rule for found in lint(module)] == rules


def test_a_lexicographic_order_needs_no_solver(monkeypatch):
    monkeypatch.delattr(smt, "solve")
    assert hk.lint(jnp.lexsort, np.zeros((6, 9), np.float32)) == []


def test_comparators_of_two_keys_agree_with_brute_force():
    elements = np.array(list(product(range(3), repeat=2)))
    directions = operator.lt, operator.gt, operator.le
    for first, tie, second in product(directions, (operator.eq, operator.ne), directions):

        def less(a, b, c, d):
            return first(a, b) | (second(c, d) & tie(b, a))  # noqa: B023

        table = less(*(keys for column in elements.T for keys in (column[:, None], column)))
        is_order = not (table & table.T).any() and not (table & (~table @ ~table)).any()
        assert (lint(hk.build(lambda *keys: hk.ops.sort(keys, less), "9xi32", "9xui8")) == []) == is_order
