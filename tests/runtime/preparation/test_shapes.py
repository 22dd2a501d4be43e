import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.errors import InputError
from hlo_kit.ir import place_of
from hlo_kit.runtime.preparation import prepare

SUM = """func.func @main(%x: tensor<?x2xf32>, %y: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %0 = stablehlo.add %x, %y : tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}"""
IOTA = """func.func private @count(%n: tensor<i32>) -> tensor<?xi32> {
  %shape = stablehlo.reshape %n : (tensor<i32>) -> tensor<1xi32>
  %0 = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<1xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}
func.func @main(%n: tensor<i32>, %other: tensor<i32>) -> (tensor<?xi32>, tensor<i32>) {
  %0 = call @count(%n) : (tensor<i32>) -> tensor<?xi32>
  return %0, %other : tensor<?xi32>, tensor<i32>
}"""
WINDOW = """func.func @main(%x: tensor<?xi32>, %at: tensor<i32>) -> tensor<?xi32> {
  %start = stablehlo.reshape %at : (tensor<i32>) -> tensor<1xi32>
  %again = stablehlo.reshape %at : (tensor<i32>) -> tensor<1xi32>
  %one = stablehlo.constant dense<1> : tensor<1xi32>
  %two = stablehlo.constant dense<2> : tensor<1xi32>
  %limit = stablehlo.add %again, %two : tensor<1xi32>
  %0 = stablehlo.real_dynamic_slice %x, %start, %limit, %one
    : (tensor<?xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}"""


def rows(count):
    return np.arange(2 * count, dtype=np.float32).reshape(count, 2)


def test_each_shape_compiles_once():
    executable = hk.compile(hk.parse(SUM))
    for count in (3, 5, 0):
        np.testing.assert_array_equal(executable(rows(count), rows(count))[0], 2 * rows(count))
    assert executable.for_inputs(rows(3), rows(3)) is executable.for_inputs(rows(3) + 1, rows(3))


def test_an_argument_that_is_a_size_is_part_of_the_key_and_others_stay_data():
    executable = hk.compile(hk.parse(IOTA))
    for size, other in ((3, 7), (5, 7), (3, 8)):
        assert [array.tolist() for array in executable(size, other)] == [list(range(size)), other]
    assert list(prepare(hk.parse(IOTA)).pinned) == [0]


def test_the_start_of_a_slice_is_not_a_size():
    prepared = prepare(hk.parse(WINDOW), [np.arange(9, dtype=np.int32)])
    assert not prepared.pinned
    assert hk.run(prepared.module, np.arange(9, dtype=np.int32), 5)[0].tolist() == [5, 6]


def test_sizes_that_are_not_given_follow_those_that_are():
    assert prepare(hk.parse(SUM), [None, rows(7)]).module.signature.inputs[0].shape == (7, 2)
    prepared = prepare(hk.parse(SUM, "sum.mlir"))
    assert prepared.changes == ("refined dynamic shapes for 4x2xf32, 4x2xf32",)
    assert [str(place_of(op)) for op in prepared.module.operations() if op.name == "stablehlo.add"] == ["sum.mlir:2:8"]


@pytest.mark.parametrize(
    ("inputs", "complaint"),
    [
        ((rows(3), rows(4)), "shapes do not work out for 3x2xf32, 4x2xf32"),
        ((rows(3), np.ones(3, np.float32)), r"input 1 has shape \(3,\)"),
        ((rows(3), rows(3).astype(np.int32)), "input 1 must be 3x2xf32"),
        ((rows(3),), "takes 2 input"),
        ((rows(2), [[1.0, 2.0], [3.0]]), "lists differ in length"),
    ],
)
def test_inputs_that_do_not_fit(inputs, complaint):
    with pytest.raises(InputError, match=complaint):
        hk.run(hk.parse(SUM), *inputs)
