# ruff: noqa: E501  (An op is easier to read on one line.)
import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.differential.cases import saved_repeats, split_inputs, with_inputs
from hlo_kit.differential.inputs import KINDS, Inputs, generate
from hlo_kit.errors import InputError, UnsupportedError
from hlo_kit.ir.types import DTYPES


def identity(*types):
    listed = ", ".join(f"tensor<{each}>" for each in types)
    parameters = ", ".join(f"%a{index}: tensor<{each}>" for index, each in enumerate(types))
    values = ", ".join(f"%a{index}" for index in range(len(types)))
    return hk.parse(f"func.func @main({parameters}) -> ({listed}) {{ return {values} : {listed} }}")


EVERY_TYPE = [f"{shape}{name}" for name in DTYPES for shape in ("", "0x", "3x5x")]


@pytest.mark.parametrize("kind", [*KINDS, "positive"])
def test_every_type_is_generated_from_the_seed_alone(kind):
    module = identity(*EVERY_TYPE)
    first, again, other = ([array.tobytes() for array in generate(module, kind=kind, seed=seed)] for seed in (1, 1, 2))
    assert first == again != other
    assert [str(hk.TensorType.of(array)) for array in generate(module, kind=kind)] == EVERY_TYPE


def test_the_kinds_hold_what_they_promise():
    tame, ties, specials, extremes = (generate(identity("8xf32", "64xi16"), kind=kind) for kind in KINDS)
    assert np.abs(tame[0]).max() < 6 and np.abs(tame[1]).max() <= 100
    assert len(set(ties[1])) <= 5 and set(np.signbit(ties[0][ties[0] == 0])) == {True, False}
    assert {"nan", "inf", "-inf", "0.0", "-0.0"} <= set(map(str, specials[0]))
    assert {-(2**15), 2**15 - 1} <= set(specials[1].tolist())
    assert np.abs(extremes[0]).max() > 1e18


def test_given_inputs_are_kept_and_checked():
    module = identity("2xi32", "2xf32", "2xi32")
    assert generate(module, [None, [1, 2]])[1].tolist() == [1.0, 2.0]
    with pytest.raises(InputError, match="input 1 must be 2xf32"):
        generate(module, [None, np.zeros(2, np.int32)])
    with pytest.raises(InputError, match="takes 3"):
        generate(module, [None] * 4)


def test_inputs_past_the_budget_are_refused_unallocated():
    with pytest.raises(UnsupportedError, match="memory budget"):
        Inputs(identity("1000000x1000000xf64"))


@pytest.mark.parametrize("kind", KINDS)
def test_promises_about_indices_are_kept_through_calls_and_reshapes(kind):
    module = hk.parse("""
      func.func @main(%x: tensor<9x7xf32>, %i: tensor<20x2xi32>, %u: tensor<20x3xf32>, %j: tensor<50xui8>) -> (tensor<9x7xf32>, tensor<50x7xf32>) {
        %s = "stablehlo.scatter"(%x, %i, %u) <{indices_are_sorted = true, unique_indices = true, scatter_dimension_numbers =
          #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0, 1], index_vector_dim = 1>}> ({
          ^bb0(%a: tensor<f32>, %b: tensor<f32>): stablehlo.return %b : tensor<f32>
        }) : (tensor<9x7xf32>, tensor<20x2xi32>, tensor<20x3xf32>) -> tensor<9x7xf32>
        %r = stablehlo.reshape %j : (tensor<50xui8>) -> tensor<50x1xui8>
        %g = func.call @take(%x, %r) : (tensor<9x7xf32>, tensor<50x1xui8>) -> tensor<50x7xf32>
        return %s, %g : tensor<9x7xf32>, tensor<50x7xf32>
      }
      func.func private @take(%x: tensor<9x7xf32>, %j: tensor<50x1xui8>) -> tensor<50x7xf32> {
        %g = "stablehlo.gather"(%x, %j) <{slice_sizes = array<i64: 1, 7>, dimension_numbers = #stablehlo.gather<offset_dims = [1],
          collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}> : (tensor<9x7xf32>, tensor<50x1xui8>) -> tensor<50x7xf32>
        return %g : tensor<50x7xf32>
      }""")
    _, pairs, _, rows = generate(module, kind=kind)
    vectors = list(map(tuple, pairs.tolist()))
    assert vectors == sorted(set(vectors))
    assert pairs.min() >= 0 and (pairs.max(axis=0) <= [8, 4]).all() and rows.max() < 9


def test_an_index_that_counts_from_one_stays_in_bounds():
    module = hk.parse("""func.func @main(%x: tensor<3xf32>, %i: tensor<i32>) -> tensor<1xf32> {
      %one = stablehlo.constant dense<1> : tensor<i32> %j = stablehlo.subtract %i, %one : tensor<i32>
      %r = stablehlo.dynamic_slice %x, %j, sizes = [1] : (tensor<3xf32>, tensor<i32>) -> tensor<1xf32> return %r : tensor<1xf32> }""")
    assert {int(generate(module, seed=seed)[1]) for seed in range(30)} == {1, 2, 3}


def test_weights_and_variances_keep_a_deep_model_finite():
    def model(x, *layers):
        for weight, variance in zip(layers[::2], layers[1::2], strict=True):
            x = (x @ weight) * hk.ops.rsqrt(variance + 1e-5)
        return x

    x, *layers = generate(hk.build(model, "4x256xf32", *["256x256xf32", "4x256xf32"] * 40))
    for weight, variance in zip(layers[::2], layers[1::2], strict=True):
        x = (x @ weight) / np.sqrt(variance + 1e-5)
    assert 1e-3 < np.abs(x).max() < 1e3


@pytest.mark.parametrize("kind", KINDS)
def test_divisors_and_loop_bounds_stay_harmless(kind):
    module = hk.parse("""func.func @main(%n: tensor<i64>, %d: tensor<99xi8>) -> (tensor<i64>, tensor<99xi8>) {
      %zero = stablehlo.constant dense<0> : tensor<i64> %one = stablehlo.constant dense<1> : tensor<i64>
      %r:2 = stablehlo.while(%i = %zero, %end = %n) : tensor<i64>, tensor<i64> cond {
        %go = stablehlo.compare NE, %i, %end : (tensor<i64>, tensor<i64>) -> tensor<i1> stablehlo.return %go : tensor<i1>
      } do { %next = stablehlo.add %i, %one : tensor<i64> stablehlo.return %next, %end : tensor<i64>, tensor<i64> }
      %q = stablehlo.divide %d, %d : tensor<99xi8> return %r#0, %q : tensor<i64>, tensor<99xi8> }""")
    bound, divisors = generate(module, kind=kind)
    assert 0 < bound < 10 and divisors.all()


@pytest.mark.parametrize("form", ["text", "bytecode"])
def test_a_saved_case_holds_its_inputs_bit_for_bit(form):
    module = identity(*EVERY_TYPE)
    inputs = generate(module, kind="specials")
    saved = hk.parse(with_inputs(module, inputs, repeats=9).encode(form))
    bare, held = split_inputs(saved)
    assert [array.tobytes() for array in held] == [array.tobytes() for array in inputs]
    assert (bare.text(), saved_repeats(saved), split_inputs(module)[1]) == (module.text(), 9, None)


def test_a_saved_case_of_another_version_is_refused():
    text = with_inputs(identity("i32"), [np.int32(1)]).text().replace("case_version = 1", "case_version = 2")
    with pytest.raises(InputError, match="version 1"):
        split_inputs(hk.parse(text))
