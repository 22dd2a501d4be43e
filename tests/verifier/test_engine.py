import jax
import jax.numpy as jnp
import pytest

import hlo_kit as hk
from hlo_kit.errors import InputError
from hlo_kit.verifier import lint

FAULTY = """\
func.func @main(%x: tensor<4xi32>) -> tensor<4xi1> {
  %r = stablehlo.compare LT, %x, %x, UNSIGNED : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
  return %r : tensor<4xi1>
}
"""
LOCATED = FAULTY.replace("-> tensor<4xi1>\n", '-> tensor<4xi1> loc("model.py":70:3)\n')


def test_a_diagnostic_says_where_what_how_and_what_to_do():
    (found,) = lint(hk.parse(LOCATED, "f.mlir"))
    assert str(found).split("\n") == [
        "f.mlir:2:8: error[compare-type-mismatch]: compare_type UNSIGNED contradicts the element type i32",
        f"  2 | {LOCATED.splitlines()[1][:106]} ...",
        "    |        ^",
        "    = compare C3 demands SIGNED for i32",
        "    = from model.py:70:3",
        "    = help: leave compare_type out; to compare as another type, convert or bitcast the operands",
    ]


@pytest.mark.parametrize("form", ["bytecode", "portable"])
def test_lines_of_a_module_without_text_are_those_of_its_printed_form(form):
    module = hk.parse(hk.parse("\n" * 9 + LOCATED, "f.mlir").encode(form), "f.bc")
    (found,) = lint(module)
    assert module.text().split("\n")[found.line - 1][found.column - 1 :].startswith("stablehlo.compare")
    assert (found.path, found.source) == ("f.bc", "model.py:70:3")


def test_lines_of_a_built_module_are_those_of_its_text():
    module = hk.build(lambda x: hk.ops.sort(x, lambda a, b: a <= b), "8xi32")
    (found,) = lint(module)
    assert "compare" in module.text().split("\n")[found.line - 1]
    assert found.rule == "comparator-not-strict"


def test_columns_count_characters():
    text = FAULTY.replace("{\n  ", 'attributes {a.b = "éé"} { ')
    assert [(found.line, found.column) for found in lint(hk.parse(text))] == [(1, text.index("stablehlo") + 1)]


@pytest.mark.parametrize(
    ("old", "new", "count"),
    [
        ("xi1>\n", "xi1>  // hlo-lint: ignore[compare-type-mismatch] it is meant\n", 0),
        ("  %r =", "  // hlo-lint: ignore[sort, compare]\n  // since it is meant\n  %r =", 0),
        ("  %r =", "  // hlo-lint: ignore\n  %r =", 0),
        ("  %r =", "  // hlo-lint: ignore\n\n  %r =", 0),
        ("}\n", "}\n// hlo-lint: ignore\n\n", 1),
        ("}\n", "}\n// hlo-lint: ignore-file[compare]", 0),
        ("  %r =", "  // hlo-lint: ignore[unstable-sort]\n  %r =", 1),
        ("{\n", "{  // hlo-lint: ignore\n", 0),
        ("  return", "  // hlo-lint: ignore\n  return", 1),
        ("UNSIGNED", 'UNSIGNED {a.b = "// hlo-lint: ignore"}', 1),
    ],
)
def test_suppression_comments(old, new, count):
    assert len(lint(hk.parse(FAULTY.replace(old, new)))) == count


def test_select_and_ignore():
    module = hk.parse(FAULTY)
    counts = [len(lint(module, select=select)) for select in ("ALL", "compare", ["sort"], "sort,compare-type-mismatch")]
    assert counts == [1, 1, 0, 1]
    assert lint(module, ignore="compare") == []
    with pytest.raises(InputError, match="did you mean unstable-sort"):
        lint(module, select="unstable_sort")


@pytest.mark.parametrize("target", ["cpu", "cuda"])
def test_what_the_builders_emit_is_clean(target):
    key, random = "2xui32", hk.random
    modules = [
        (lambda k, x: [random.shuffle(k, x, method=method) for method in ("sort", "bijection")], key, "100001xi32"),
        (lambda k: [random.permutation(k, 999, layout="legacy"), random.split(k, 3), random.fold_in(k, 7)], key),
        (lambda k: [random.randint(k, (9,), -5, 170), random.normal(k, (9,)), random.bits(k, (9,), "ui8")], key),
        (lambda k, p: [random.choice(k, 500, (9,), replace, p) for replace in (True, False)], key, "500xf32"),
        (lambda k, x: random.sample(k, x, temperature=0.7, top_k=50, top_p=0.9), key, "4x32000xbf16"),
        (lambda x: [hk.sort(x), hk.argsort(x, descending=True, stable=False), *hk.top_k(x, 50)], "4x32000xf32"),
        (lambda a, b, c: hk.sort(a, b, c, num_keys=2), "999xf64", "999xi8", "999xf32"),
    ]
    for function, *types in modules:
        assert lint(hk.build(function, *types, target=target)) == []


@pytest.mark.parametrize(
    "function",
    [
        lambda x: (jnp.argmax(x), jnp.argsort(x), jnp.cumsum(x)),
        lambda x: jnp.take(x, jnp.arange(400)),
        jax.grad(lambda x: (x[0] * x).astype(jnp.float32).sum()),
        lambda x: jax.random.uniform(jax.random.key(x[0].astype(int), impl="rbg")),
        lambda x: jax.random.fold_in(jax.random.key(x[0].astype(int)), 3),
        lambda x: jax.random.randint(jax.random.key(x[0].astype(int), impl="rbg"), (9,), 0, 10**9),
        lambda x: jnp.triu_indices_from(x.reshape(15, 20)),
        lambda x: jax.lax.scan(lambda total, y: (total + y, total), x[0], x, reverse=True),
    ],
    ids=["argmax", "take", "gradient", "rbg", "seed", "randint", "nonzero", "scan"],
)
def test_near_misses_in_jax_are_quiet(function):
    assert lint(hk.parse(jax.jit(function).lower(jax.ShapeDtypeStruct((300,), jnp.bfloat16)).as_text())) == []
