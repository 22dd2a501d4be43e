import jax
import jax.extend.random
import numpy as np
import pytest

import hlo_kit as hk
from tests.building import KEY, LAYOUTS, TARGETS, as_jax, assert_identical, evaluate


# From kat_vectors in Random123 (D. E. Shaw Research): threefry2x32 with 20 rounds.
@pytest.mark.parametrize(
    ("count", "key", "expected"),
    [
        ((0, 0), (0, 0), (0x6B200159, 0x99BA4EFE)),
        ((0xFFFFFFFF, 0xFFFFFFFF), (0xFFFFFFFF, 0xFFFFFFFF), (0x1CB996FC, 0xBB002BE7)),
        ((0x243F6A88, 0x85A308D3), (0x13198A2E, 0x03707344), (0xC4923A9C, 0x483DF7A0)),
    ],
)
@pytest.mark.parametrize("target", TARGETS)
def test_threefry_gives_the_published_answers(count, key, expected, target):
    def one_and_many(key, count):
        return hk.random.threefry2x32(key, count), hk.random.threefry2x32(
            key, hk.ops.broadcast_to(count[:, None], (2, 50))
        )

    one, many = evaluate(one_and_many, np.uint32(key), np.uint32(count), target=target)
    assert tuple(one) == expected
    assert many.T.tolist() == [list(expected)] * 50


def test_threefry_of_its_own_output_compiles_and_equals_jax():
    def twice(cipher, broadcast_to, key):
        return cipher(key, cipher(key, broadcast_to(key[:, None], (2, 50))))

    expected = twice(jax.extend.random.threefry_2x32, np.broadcast_to, KEY)
    assert_identical(evaluate(lambda key: twice(hk.random.threefry2x32, hk.ops.broadcast_to, key), KEY), [expected])


@pytest.mark.parametrize("shape", [(0,), (), (3, 5)])
def test_threefry_pairs_counters_as_jax_does(shape):
    count = np.random.default_rng(0).integers(0, 2**32, shape, np.uint32)
    assert_identical(evaluate(hk.random.threefry2x32, KEY, count), [jax.extend.random.threefry_2x32(KEY, count)])


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("shape", "dtype"),
    [
        ((0,), "uint32"),
        ((2, 0), "uint8"),
        ((), "uint64"),
        ((1,), "uint16"),
        ((3, 7), "uint8"),
        ((11,), "uint64"),
        ((1_000_001,), "uint32"),
        ((3001, 3, 1), "uint16"),
    ],
)
def test_bits_equal_jax(layout, shape, dtype):
    with as_jax(layout), jax.enable_x64(dtype == "uint64"):
        expected = np.asarray(jax.random.bits(KEY, shape, dtype))
    for target in TARGETS:
        assert_identical(
            evaluate(lambda k: hk.random.bits(k, shape, dtype, layout=layout), KEY, target=target), [expected]
        )


@pytest.mark.parametrize("layout", LAYOUTS)
def test_split_and_fold_in_equal_jax(layout):
    def derive(random, key, **options):
        return [
            *(random.split(key, num, **options) for num in (0, 1, 2, (3, 5))),
            random.fold_in(key, np.uint32(4_000_000_000), **options),
        ]

    with as_jax(layout):
        expected = jax.jit(lambda key: derive(jax.random, key))(KEY)
    for target in TARGETS:
        assert_identical(evaluate(lambda key: derive(hk.random, key, layout=layout), KEY, target=target), expected)


def test_a_key_is_the_high_and_low_word_of_its_seed():
    seeds, expected = [0, 1, 2**32 + 5, 2**64 - 1], np.uint32([[0, 0], [0, 1], [1, 5], [2**32 - 1, 2**32 - 1]])
    assert_identical([hk.random.key(seeds), hk.random.key(seeds[3])], [expected, expected[3]])
    assert_identical(evaluate(hk.random.key, np.uint64(seeds)), [expected])
    assert_identical(evaluate(hk.random.key, np.int32(-7)), [jax.random.PRNGKey(-7)])


def test_each_request_gets_the_key_of_its_seed_and_position():
    seeds, positions = np.arange(20, dtype=np.int32) * 7, np.arange(20, dtype=np.int32)[::-1]
    expected = jax.vmap(lambda seed, position: jax.random.fold_in(jax.random.PRNGKey(seed), position))(seeds, positions)
    assert_identical(evaluate(lambda s, p: hk.random.fold_in(hk.random.key(s), p), seeds, positions), [expected])


@pytest.mark.parametrize("seed", [-1, 2**64, 1.5, "1", None])
def test_a_bad_seed_is_named(seed):
    with pytest.raises(ValueError, match="seed must be"):
        hk.random.key(seed)


@pytest.mark.parametrize("key_type", ["2xi32", "4xui32", "ui32", "3x2xui32"])
def test_a_wrong_key_type_is_named(key_type):
    with pytest.raises(TypeError, match=f"key must be 2xui32.* not {key_type}"):
        hk.build(hk.random.split, key_type)
