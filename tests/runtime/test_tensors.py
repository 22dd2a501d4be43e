import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hlo_kit import TensorType
from hlo_kit.errors import InputError
from hlo_kit.ir import bit_width, kind_of
from hlo_kit.ir.types import DTYPES
from hlo_kit.runtime.tensor_files import load_arrays, save_arrays
from hlo_kit.runtime.tensors import format_tensor, parse_tensor, write_tensor
from tests.building import assert_identical


@st.composite
def arrays(draw):
    dtype = draw(st.sampled_from(list(DTYPES.values())))
    tensor_type = TensorType(tuple(draw(st.lists(st.integers(0, 3), max_size=3))), dtype)
    raw = np.frombuffer(draw(st.binary(min_size=tensor_type.nbytes, max_size=tensor_type.nbytes)), np.uint8)
    array = (raw & (2 ** min(bit_width(dtype), 8) - 1)).view(dtype).reshape(tensor_type.shape)
    with np.errstate(invalid="ignore"):
        return np.where(np.isnan(array), dtype.type(1), array) if kind_of(dtype) in ("float", "complex") else array


@settings(derandomize=True, deadline=None, max_examples=300)
@given(arrays())
def test_what_is_printed_reads_back_exactly(array):
    assert_identical([parse_tensor(format_tensor(array))], [array])


@pytest.mark.parametrize(
    ("spelling", "expected"),
    [
        ("2xi32=1 2", np.array([1, 2], np.int32)),
        ("2x2xsi8=[1, \N{MINUS SIGN}2][0x10 +4]", np.array([[1, -2], [16, 4]], np.int8)),
        ("3xf32=0.5", np.full(3, 0.5, np.float32)),
        ("2xf16=65519 1e-20", np.array([65504, 0], np.float16)),
        ("0xf8E8M0FNU=", np.zeros(0, DTYPES["f8E8M0FNU"])),
        ("2xf16", np.zeros(2, np.float16)),
        ("tensor<3xf64>=nan -inf 0x1p-3", np.array([np.nan, -np.inf, 0.125])),
        ("ui64=18446744073709551615", np.uint64(2**64 - 1)),
        ("2xi1=true\N{NO-BREAK SPACE}0", np.array([True, False])),
        ("complex<f32>=1-2j", np.complex64(1 - 2j)),
    ],
)
def test_spellings(spelling, expected):
    assert_identical([parse_tensor(spelling)], [expected])


def test_brackets_mark_rows_and_a_limit_cuts_short():
    assert format_tensor(np.arange(8, dtype=np.int8).reshape(2, 2, 2)) == "2x2x2xi8=[[0 1][2 3]][[4 5][6 7]]"
    assert format_tensor(np.array([0.1, 2, -np.nan, 4], np.float32), 3) == "4xf32=0.1 2 -nan ..."


@pytest.mark.parametrize(
    ("spelling", "message"),
    [
        ("1 2", "is not a tensor"),
        ("?xf32=1", "a number for each size"),
        ("3xi32=1 2", "takes 3 values"),
        ("i8=128", "'128' is not a value of type i8"),
        ("ui32=-1", "not a value"),
        ("i32=1.5", "not a value"),
        ("f16=1e9", "not a value of type f16: .* 65504; for an infinity, give inf"),
        ("i1=2", "not a value"),
        ("2xi4=7 8", "'8' is not a value"),
        ("2xf4E2M1FN=6 100", "'100' is not a value"),
        ("f4E2M1FN=nan", "not a value"),
        ("f8E4M3FN=inf", "not a value"),
        ("complex<f32>=1+1e300j", "not a value"),
        ("@~no_such_user/x.npy", "cannot read ~no_such_user"),
        ("99999999999x99999999999xf32=1", "too large"),
        ("@missing.npy", "cannot read missing.npy"),
    ],
)
def test_a_bad_spelling_is_refused(spelling, message):
    with pytest.raises(InputError, match=message):
        parse_tensor(spelling)


@pytest.mark.parametrize("name", DTYPES)
def test_files_keep_every_element_type(tmp_path, name):
    array = np.array([[1, 1], [1, 0]]).astype(DTYPES[name]).T
    write_tensor(f"{tmp_path}/x.npy", array)
    write_tensor(f"{tmp_path}/x.bin", array)
    save_arrays(tmp_path / "x.npz", {"note": 1}, [array])
    header, from_archive = load_arrays(tmp_path / "x.npz")
    spellings = [f"@{tmp_path}/x.npy", f"2x2x{name}=@{tmp_path}/x.npy", f"2x2x{name}=@{tmp_path}/x.bin"]
    assert_identical([*(parse_tensor(each, TensorType.of(array)) for each in spellings), *from_archive], [array] * 4)
    assert header == {"note": 1}


def test_bf16_that_numpy_saved_needs_no_hint(tmp_path):
    array = np.array([1.5, -2], DTYPES["bf16"])
    np.save(tmp_path / "x.npy", array)
    assert_identical([parse_tensor(f"@{tmp_path}/x.npy")], [array])


def test_pickles_and_damaged_files_are_refused(tmp_path):
    path = tmp_path / "x.npy"
    np.save(path, np.arange(100))
    whole = path.read_bytes()
    np.save(path, np.array([{}]), allow_pickle=True)
    for content in (path.read_bytes(), whole[:-1], whole[:20], b"", b"1 2 3"):
        path.write_bytes(content)
        with pytest.raises(InputError, match="is damaged, or is not"):
            parse_tensor(f"@{path}")
        with pytest.raises(InputError, match="is damaged, or is not"):
            load_arrays(path)


def test_a_later_format_is_refused(tmp_path):
    np.savez(tmp_path / "x.npz", envelope=np.array(json.dumps({"hlo_kit_arrays": 2})))
    with pytest.raises(InputError, match="format version 2"):
        load_arrays(tmp_path / "x.npz")
