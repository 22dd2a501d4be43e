"""What XLA's CUDA compiler makes of the builders. Nothing here runs on a GPU."""

from functools import partial

import jaxlib.version
import pytest

import hlo_kit as hk
from hlo_kit.errors import DeviceError
from hlo_kit.runtime import Worker
from hlo_kit.runtime.kernels import find_kernels

pytestmark = pytest.mark.hlo_devices("h100")
KEY, LOGITS = "2xui32", "4x32000xf32"
BUILDERS = {
    "key": (hk.random.key, "ui64"),
    "threefry2x32": (hk.random.threefry2x32, KEY, "1001xui32"),
    "split": (hk.random.split, KEY),
    "fold_in": (hk.random.fold_in, KEY, "i32"),
    **{
        name: (partial(getattr(hk.random, name), shape=(1001,)), KEY)
        for name in ("bits", "uniform", "normal", "bernoulli", "gumbel", "exponential")
    },
    "randint": (lambda key: hk.random.randint(key, (1001,), -5, 1_500_000_000), KEY),
    "shuffle": (hk.random.shuffle, KEY, "1001x3xf32"),
    "permutation": (lambda key: hk.random.permutation(key, 100_000, method="bijection"), KEY),
    "choice": (lambda key, p: hk.random.choice(key, 5000, (100,), replace=False, p=p), KEY, "5000xf32"),
    "categorical": (hk.random.categorical, KEY, LOGITS),
    "sample": (partial(hk.random.sample, temperature=0.7, top_p=0.9, min_p=0.01, return_logprobs=True), KEY, LOGITS),
    "filter_logits": (partial(hk.random.filter_logits, top_k=50, top_p=0.9), LOGITS),
    "sample_from_sorted": (hk.random.sample_from_sorted, "4x64xf32", "4x64xi32", "4xf32", "4xi32", "9xf32", "9xi32"),
    "sort": (hk.sort, "1001xbf16"),
    "argsort": (hk.argsort, "3x1001xf64"),
    "top_k": (lambda x: hk.top_k(x, 50), LOGITS),
}


@pytest.fixture(scope="module")
def compiler():
    with Worker("h100", timeout=300) as worker:
        yield worker


@pytest.fixture
def kernels(hlo_device, compiler):
    return lambda fn, *types: find_kernels(hk.build(fn, *types, target="cuda"), compiler)


def bare_sort(*operands):
    return hk.ops.sort(operands, lambda a, b, *_: a < b)


@pytest.mark.parametrize("name", [*hk.random.__all__, "sort", "argsort", "top_k"])
def test_every_builder_compiles(hlo_device, compiler, name):
    outcome = compiler.run(hk.build(*BUILDERS[name], target="cuda"), repeats=0)
    assert outcome.status == "compiled", outcome.message


@pytest.mark.parametrize(
    "job",
    [
        (hk.argsort, "1000000xf32"),
        (partial(hk.sort, num_keys=2), "1000000xi32", "1000000xf32", "1000000xi32"),
        (partial(hk.sort, num_keys=2), "1000000xi64", "1000000xf64"),
        (hk.random.shuffle, KEY, "1000000xi32"),
    ],
    ids=["argsort", "two keys", "two wide keys", "shuffle"],
)
def test_large_sorts_become_radix_sorts_alone(kernels, job):
    assert {choice.kernels for choice in kernels(*job)} == {("CUB radix sort",)}


def test_each_sort_gets_its_own_answer_on_either_side_of_the_switch(kernels):
    choices = kernels(lambda a, b: [bare_sort(a), bare_sort(b)], "22000xui32", "22001xui32")
    assert [choice.kernels for choice in choices] == [("comparison sort",), ("CUB radix sort",)]


@pytest.mark.parametrize(
    ("bias", "kernel"),
    [("256xf16", "with epilogue BIAS_RELU"), ("128x256xf16", "with epilogue RELU, adding a matrix through beta")],
)
def test_cublas_fuses_only_a_vector_as_a_bias(kernels, bias, kernel):
    (choice,) = kernels(lambda x, w, b: hk.ops.maximum(x @ w + b, 0), "128x64xf16", "64x256xf16", bias)
    assert (choice.without_triton or choice.kernels) == (f"cuBLASLt {kernel}",)


def test_a_top_k_is_found_though_xla_drops_its_name(hlo_device, compiler):
    module = hk.parse("""func.func @main(%x: tensor<8x4096xf32>) -> tensor<8x4xi32> {
      %values, %indices = chlo.top_k(%x, k = 4) : tensor<8x4096xf32> -> (tensor<8x4xf32>, tensor<8x4xi32>)
      return %indices : tensor<8x4xi32> }""")
    (choice,) = find_kernels(module, compiler)
    assert (choice.op, choice.place.line, choice.kernels) == ("chlo.top_k", 2, ("top-k kernel",))


def test_it_never_gives_results(hlo_device, compiler):
    outcome = compiler.run(hk.build(lambda x: x + 1, "i32"), [1])
    assert (outcome.status, outcome.runs) == ("compiled", ())
    assert jaxlib.version.__version__ in compiler.version


def test_an_ampere_card_switches_later(hlo_device):
    module = hk.build(lambda a, b: [bare_sort(a), bare_sort(b)], "32768xui32", "32769xui32")
    with Worker("a100") as worker:
        assert [choice.kernels for choice in find_kernels(module, worker)] == [
            ("comparison sort",),
            ("CUB radix sort",),
        ]


def test_a_bad_card_is_an_error(hlo_device, tmp_path):
    (tmp_path / "card.txtpb").write_text("nonsense {")
    with pytest.raises(DeviceError, match="is not a GpuTargetConfigProto"):
        Worker(str(tmp_path / "card.txtpb")).started()
