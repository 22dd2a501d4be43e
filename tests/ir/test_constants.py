import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.ir import bit_width, mlir, new_context, to_array, to_attribute
from hlo_kit.ir.types import DTYPES


@pytest.mark.parametrize("name", DTYPES)
def test_any_bits_survive_the_trip_through_an_attribute(name):
    dtype, context, rng = DTYPES[name], new_context(), np.random.default_rng(0)
    for shape in [(), (0,), (1,), (2, 0), (3, 5), (4, 64)]:
        raw = rng.integers(0, 1 << min(8, bit_width(dtype)), int(np.prod(shape)) * dtype.itemsize, np.uint8)
        array = raw.view(dtype).reshape(shape)
        back = to_array(to_attribute(array, context))
        assert (back.dtype, back.shape, back.tobytes()) == (dtype, shape, array.tobytes())


def test_a_huge_splat_is_not_expanded():
    array = to_array(mlir.Attribute.parse("dense<1.5> : tensor<1000000x1000000xbf16>", new_context()))
    assert array.shape == (10**6, 10**6)
    assert array[5, 7] == 1.5


def test_elided_weights_have_no_array():
    assert to_array(mlir.Attribute.parse("dense_resource<__elided__> : tensor<4xf32>", new_context())) is None


def test_a_complex_constant_can_be_read_from_its_op():
    module = hk.parse("%c = stablehlo.constant dense<(1.0, 2.0)> : tensor<complex<f32>>")
    assert to_array(next(module.operations()).attributes["value"]) == 1 + 2j
