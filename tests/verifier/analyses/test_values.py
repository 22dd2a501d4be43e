"""What the analysis claims of a value holds when the module runs."""

import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.differential.hunt.generator import generate
from hlo_kit.differential.rewrites import REWRITES
from hlo_kit.ir import kind_of
from hlo_kit.ir.navigation import returned
from hlo_kit.verifier import lint
from hlo_kit.verifier.analyses.analysis import Analysis


def claims(module):
    analysis = Analysis(module)
    results = returned(module.functions()["main"].regions[0].blocks[0])
    with np.errstate(all="ignore"):
        return [analysis.values.facts(value, analysis.values.root) for value in results]


def check(facts, actual):
    if kind_of(actual.dtype) == "complex" or not actual.size:
        return
    numbers = actual.astype(np.float64 if kind_of(actual.dtype) == "float" else object)
    real = numbers[numbers == numbers]
    assert facts.nan or real.size == numbers.size
    assert ((facts.low <= real) & (real <= facts.high)).all()
    if facts.reach:
        assert (real.min(), real.max()) == (facts.low, facts.high)
    if facts.array is not None:
        np.testing.assert_array_equal(facts.array.astype(numbers.dtype), numbers)


@pytest.mark.parametrize("number", range(12))
def test_ranges_and_constants_of_random_programs_are_true(number):
    program = generate(7, number)
    outputs = hk.run(program.module, *program.inputs)
    for module in (program.module, REWRITES["constants"](program.module, program.inputs)):
        for facts, actual in zip(claims(module), outputs, strict=True):
            check(facts, actual)
        assert [found for found in lint(module, select="ALL") if found.severity == "error"] == []


@pytest.mark.parametrize(
    ("indices", "numbers"),
    [
        (
            [[[9, 0], [-1, 2]]],
            {"slice_sizes": [2, 1, 3], "start_index_map": [0, 1], "offset_dims": [0, 3], "collapsed_slice_dims": [1]},
        ),
        (3, {"slice_sizes": [2, 2, 1], "start_index_map": [1], "offset_dims": [0, 1, 2], "index_vector_dim": 0}),
        (
            [[[0, 1, 2], [4, 7, 3]]],
            {
                "slice_sizes": [1, 2, 1],
                "start_index_map": [2],
                "offset_dims": [1],
                "collapsed_slice_dims": [2],
                "index_vector_dim": 0,
            }
            | {"operand_batching_dims": [0], "start_indices_batching_dims": [2]},
        ),
    ],
)
def test_a_gather_of_constants_is_computed(indices, numbers):
    table = np.arange(60, dtype=np.int32).reshape(3, 4, 5)
    module = hk.build(lambda: hk.ops.gather(table, np.array(indices, np.int32), **numbers))
    np.testing.assert_array_equal(claims(module)[0].array, hk.run(module)[0])


CHOICES = {
    "floor modulo": lambda x, a, b: x % (a or 1),
    "two tests": lambda x, a, b: hk.ops.select((x >= a) & (x < b), x, a),
    "wrap": lambda x, a, b: hk.ops.select((y := hk.ops.clamp(-abs(a), x, abs(b))) < 0, y + b, y),
    "mirror": lambda x, a, b: hk.ops.select(a > (y := hk.ops.remainder(x, b or 1)), -y, a - y),
    "one value replaced": lambda x, a, b: hk.ops.select((y := hk.ops.maximum(x, a)) == b, 0, y),
    "two unknowns": lambda x, a, b: hk.ops.select(x > a, hk.ops.reverse(x, [0]) >> 2, b),
}


@pytest.mark.parametrize("name", CHOICES)
def test_the_range_of_a_select_holds_and_its_limits_are_reached(name):
    pairs = [(0, 0), (-127, 127), (127, -127), *np.random.default_rng(0).integers(-100, 100, (12, 2)).tolist()]
    module = hk.build(lambda x: [CHOICES[name](x, a, b) for a, b in pairs], "256xi8")
    for facts, actual in zip(claims(module), hk.run(module, np.arange(-128, 128, dtype=np.int8)), strict=True):
        check(facts, actual)
        assert set(facts.limits) <= set(actual.tolist())


TABLE = np.random.default_rng(0).integers(-128, 128, (3, 40)).astype(np.int8)


@pytest.mark.parametrize("axis", [0, 1])
def test_sorts_of_constants_are_computed(axis):
    comparators = (lambda *s: s[2] < s[3], lambda *s: s[3] < s[2], lambda *s: s[2] > s[3], lambda *s: s[3] > s[2])
    module = hk.build(lambda: [hk.ops.sort([TABLE, TABLE // 64], less, axis)[0] for less in comparators])
    for facts, actual in zip(claims(module), hk.run(module), strict=True):
        np.testing.assert_array_equal(facts.array, actual)


def test_what_follows_the_ties_of_an_unstable_sort_is_not():
    module = hk.build(lambda: hk.ops.sort([TABLE // 64, TABLE], lambda a, b, *_: a < b, is_stable=False))
    assert [facts.is_exact for facts in claims(module)] == [True, False]


@pytest.mark.parametrize(("body", "init"), [("add", 0), ("maximum", -128), ("xor", 0), ("add", 1)])
def test_running_sums_of_constants_are_computed_if_they_start_from_the_identity(body, init):
    def sums():
        windows = [([1, 40], [(0, 0), (39, 0)]), ([1, 40], [(0, 0), (0, 39)]), ([3, 1], [(2, 0), (0, 0)])]
        return [hk.ops.reduce_window(TABLE, init, size, getattr(hk.ops, body), padding=pad) for size, pad in windows]

    for facts, actual in zip(claims(module := hk.build(sums)), hk.run(module), strict=True):
        assert facts.is_exact == (init != 1)
        check(facts, actual)


def chain(steps, call=""):
    lines = (f"%v{n + 1} = {call or 'stablehlo.negate'}(%v{n}) : (tensor<i32>) -> tensor<i32>" for n in range(steps))
    return "\n".join(lines).replace("stablehlo.negate", '"stablehlo.negate"')


def dividing_by(value, body, helpers=""):
    return hk.parse(f"""func.func @main(%x: tensor<i32>) -> tensor<i32> {{
      %v0 = stablehlo.constant dense<0> : tensor<i32>
      {body}
      %r = stablehlo.divide %x, {value} : tensor<i32>
      return %r : tensor<i32>
    }}
    {helpers}""")


def helper(number, body, result):
    return (
        f"func.func private @f{number}(%v0: tensor<i32>) -> tensor<i32> {{\n{body}\nreturn {result} : tensor<i32>\n}}"
    )


def test_a_long_chain_needs_no_deep_stack():
    assert [found.rule for found in lint(dividing_by("%v5000", chain(5000)))] == ["division-by-zero"]


def test_calls_that_double_at_every_level_are_given_up_on():
    helpers = [helper(level, chain(2, f"call @f{level + 1}"), "%v2") for level in range(50)] + [helper(50, "", "%v0")]
    assert lint(dividing_by("%v1", chain(1, "call @f0"), "\n".join(helpers))) == []


@pytest.mark.parametrize("depth", [1, 400])
def test_recursion_and_deep_calls_end(depth):
    body = "%v2 = stablehlo.shift_left %v1, %v0 : tensor<i32>"
    helpers = [helper(level, f"{chain(1, f'call @f{(level + 1) % depth}')}\n{body}", "%v2") for level in range(depth)]
    assert lint(dividing_by("%v1", chain(1, "call @f0"), "\n".join(reversed(helpers)))) == []


def test_loops_nested_to_the_limit_end():
    body = "%r = stablehlo.divide %x, %zero : tensor<i32>"
    for level in range(240):
        body = f"""%w{level} = stablehlo.while(%i{level} = %zero) : tensor<i32> cond {{
          %more = stablehlo.compare LT, %i{level}, %two : (tensor<i32>, tensor<i32>) -> tensor<i1>
          stablehlo.return %more : tensor<i1>
        }} do {{
          {body}
          %n{level} = stablehlo.add %i{level}, %one : tensor<i32>
          stablehlo.return %n{level} : tensor<i32>
        }}"""
    constants = (
        f"%{name} = stablehlo.constant dense<{n}> : tensor<i32>" for n, name in enumerate(["zero", "one", "two"])
    )
    found = lint(dividing_by("%one", "\n".join((*constants, body))))
    assert [diagnostic.rule for diagnostic in found] == ["division-by-zero"]
