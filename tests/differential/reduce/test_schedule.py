import hashlib
from itertools import pairwise

import jax.numpy as jnp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jax import lax

import hlo_kit as hk
from hlo_kit.differential.reduce import Case, reduce
from hlo_kit.differential.reduce.schedule import all_passes
from hlo_kit.runtime import check_inputs
from tests.differential.reduce.programs import STEPS, X, case_of, chain, names_in, run_here

programs = st.lists(st.sampled_from(sorted(STEPS)), min_size=1, max_size=3)


def unobserved(module, inputs):
    return None


def only(name):
    return all_passes().keys() - {name}


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(programs, st.binary(max_size=2), st.integers(10, 200))
def test_under_any_test_candidates_are_valid_and_new_and_the_best_only_shrinks(names, salt, chance):
    start = chain(names)
    text = start.module.text()
    asked, accepted = {}, [start]

    def arbitrary(case):
        assert case.digest not in asked
        check_inputs(case.inputs, hk.parse(case.module.text()).signature.inputs)
        asked[case.digest] = hashlib.sha256(salt + case.digest).digest()[0] < chance
        return asked[case.digest]

    best = reduce(start, arbitrary, observe=unobserved, on_smaller=lambda problem: accepted.append(problem.best))
    assert best is accepted[-1]
    assert all(asked[after.digest] and after.is_smaller_than(before) for before, after in pairwise(accepted))
    assert start.module.text() == text


@settings(max_examples=15, deadline=None, derandomize=True, database=None)
@given(programs, st.data())
def test_any_op_is_isolated_and_a_second_run_changes_nothing(names, data):
    start = chain(names)
    wanted = data.draw(st.sampled_from(sorted({*names_in(start)} - {"func.func", "func.return", "return", "constant"})))

    def has_it(case):
        return wanted in names_in(case)

    best = reduce(start, has_it, observe=unobserved)
    assert has_it(best)
    assert best.structure.ops <= (5 if wanted == "while" else 2), best.module.text()
    assert reduce(best, has_it, observe=unobserved) is best


@pytest.mark.parametrize("name", sorted(STEPS))
def test_every_kind_of_step_can_be_resized(name):
    start = chain([name])
    best = reduce(start, lambda case: True, skip=only("shapes"), observe=unobserved)
    assert best.inputs[0].size <= 4, best.module.text()
    assert best.structure.ops == start.structure.ops


def test_a_convolution_shrinks_to_its_window():
    images, kernel = np.ones((2, 3, 20, 20), np.float32), np.ones((5, 3, 4, 4), np.float32)
    start = case_of(lambda x, w: jnp.tanh(lax.conv(x, w, (1, 1), "VALID")), images, kernel)
    best = reduce(
        start,
        lambda case: case.inputs[1].shape[2:] == (4, 4) and hk.run(case.module, *case.inputs)[0].size,
        skip=only("shapes"),
    )
    assert [array.shape for array in best.inputs] == [(1, 1, 4, 4)] * 2


def test_a_threshold_is_found_exactly_and_in_few_tests():
    sizes = []

    def large(case):
        sizes.append(case.inputs[0].size)
        return sizes[-1] >= 100_000

    best = reduce(case_of(jnp.sort, np.zeros(1_000_000, np.int32)), large, skip=only("shapes"))
    assert best.inputs[0].shape == (100_000,)
    assert len(sizes) < 40


def test_deleted_ops_leave_their_values_and_the_one_element_that_matters_is_kept():
    def negates_77(case):
        return "negate" in names_in(case) and any(-77 in result for result in hk.run(case.module, *case.inputs))

    start = case_of(lambda x: (-(x * 7), x + 1), np.arange(40, dtype=np.int32))
    best = reduce(start, negates_77, observe=run_here)
    assert names_in(best) == ["func.func", "negate", "func.return"]
    assert [array.tolist() for array in best.inputs] == [[77]]


def test_a_fault_in_a_late_turn_of_a_loop_leaves_the_loop():
    def counts_the_bits_of_32(case):
        wrong = hk.parse(case.module.text().replace("stablehlo.popcnt", "stablehlo.abs"))
        pairs = zip(hk.run(case.module, *case.inputs), hk.run(wrong, *case.inputs), strict=True)
        return any(np.any(right - other == 1 - 32) for right, other in pairs)

    def loop(total):
        return lax.fori_loop(0, 50, lambda i, total: total + lax.population_count(lax.select(i == 32, i, 0)), total)

    best = reduce(case_of(loop, np.int32(0)), counts_the_bits_of_32, observe=run_here)
    assert names_in(best) == ["func.func", "popcnt", "func.return"]
    assert [array.tolist() for array in best.inputs] == [32]


def test_a_sort_keeps_a_key_and_one_comparison_of_it():
    start = case_of(jnp.argsort, np.ones(8, np.float32))
    best = reduce(start, lambda case: "sort" in names_in(case), observe=unobserved)
    assert names_in(best) == ["func.func", "sort", "compare", "return", "func.return"]


def test_no_candidate_loops_forever():
    def ends(case):
        limited = [op for op in names_in(case) if op in ("while", "compare", "add")]
        assert "while" not in limited or limited[:1] + sorted({*limited[1:]}) == ["while", "add", "compare"]
        return "while" in limited and len(hk.run(case.module, *case.inputs)) > 0

    best = reduce(case_of(lambda x: lax.fori_loop(0, 9, lambda i, x: x * x, x), X), ends, observe=run_here)
    assert best.structure.ops == 3


@pytest.mark.parametrize(
    ("start", "direction", "bound", "step"),
    [(30, "GT", 27, -1), (27, "LT", 30, 1), (0, "LT", 9, 3), (27, "NE", 30, 1)],
)
def test_lowering_numbers_shortens_a_loop_and_never_lengthens_it(start, direction, bound, step):
    def turns(case):
        first, last, stride = map(int, case.inputs)
        return np.inf if direction == "NE" and last < first else len(range(first, last, stride))

    def takes_two_turns(case):
        assert turns(case) <= 3
        return turns(case) >= 2

    def loop(first, last, stride):
        return hk.ops.while_(lambda i: hk.ops.compare(i, last, direction), lambda i: i + stride, first)

    inputs = tuple(np.array(number, np.int32) for number in (start, bound, step))
    best = reduce(Case(hk.build(loop, *inputs), inputs), takes_two_turns, skip=only("elements"), observe=run_here)
    assert turns(best) == 2


def test_a_case_without_inputs_may_hold_unknown_ops_and_types():
    text = """func.func @main(%x: tensor<?xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
      %h = "acme.open"(%x) : (tensor<?xf32>) -> !acme.handle
      %a = stablehlo.abs %y : tensor<8xf32>
      %b = "acme.use"(%h, %a) {acme.note} : (!acme.handle, tensor<8xf32>) -> tensor<8xf32>
      %c = stablehlo.add %b, %y : tensor<8xf32>
      return %c : tensor<8xf32>
    }"""
    best = reduce(Case(hk.parse(text)), lambda case: "acme.use" in names_in(case))
    assert best.inputs is None
    assert names_in(best) == ["func.func", "acme.use", "func.return"]
    assert "acme.note" not in best.module.text()


@pytest.mark.parametrize(
    "body", ["", "{ %y = call @f(%x) : (tensor<4xi32>) -> tensor<4xi32> return %y : tensor<4xi32> }"]
)
def test_a_call_that_cannot_be_inlined_stays(body):
    text = f"""func.func private @f(%x: tensor<4xi32>) -> tensor<4xi32> {body}
    func.func @main(%x: tensor<4xi32>) -> tensor<4xi32> {{
      %a = stablehlo.abs %x : tensor<4xi32>
      %b = call @f(%a) : (tensor<4xi32>) -> tensor<4xi32>
      return %b : tensor<4xi32>
    }}"""
    best = reduce(Case(hk.parse(text)), lambda case: "func.call" in names_in(case))
    assert "abs" not in names_in(best)


def test_when_the_time_is_up_the_best_so_far_is_returned():
    start = chain(["sort"])
    assert reduce(start, lambda case: True, seconds=-1) is start
