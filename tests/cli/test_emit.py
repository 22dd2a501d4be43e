import jax
import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.cli.main import main
from tests.building import KEY, assert_identical, evaluate

EXAMPLES = {
    "argsort 4x9xbf16 --axis 0 --descending": "4x9xbf16 -> 4x9xi32",
    "argsort --descending 10xi1": "10xi1 -> 10xi32",
    "bits --shape 0x8": "2xui32 -> 0x8xui32",
    "bernoulli --p 3xf32": "2xui32 3xf32 -> 3xi1",
    "bits --shape 2x3 --dtype ui64": "2xui32 -> 2x3xui64",
    "categorical 4x9xf32": "2xui32 4x9xf32 -> 4xi32",
    "choice 100 --shape 5 --replace false --p 100xf32": "2xui32 100xf32 -> 5xi32",
    "exponential": "2xui32 -> f32",
    "filter_logits 4x9xf32 --top-k 4xi32": "4x9xf32 4xi32 -> 4x9xf32",
    "fold_in 4xi32": "2xui32 4xi32 -> 4x2xui32",
    "gumbel --shape 3": "2xui32 -> 3xf32",
    "key 4xui64": "4xui64 -> 4x2xui32",
    "normal --shape 2,3 --dtype bf16": "2xui32 -> 2x3xbf16",
    "permutation 10 --method bijection": "2xui32 -> 10xi32",
    "randint 5 -3 i32": "2xui32 i32 -> 5xi32",
    "sample 4x9xf32 --seed 4xui64 --position 4xi32 --top-p 0.9": "4xui64 4xi32 4x9xf32 -> 4xi32",
    "shuffle 10xi32 --layout legacy --target cuda": "2xui32 10xi32 -> 10xi32",
    "sort 5xi32 5xf32 5xi64 --num-keys 2 --descending true,false": "5xi32 5xf32 5xi64 -> 5xi32 5xf32 5xi64",
    "split --num 3": "2xui32 -> 3x2xui32",
    "threefry2x32 4xui32": "2xui32 4xui32 -> 4xui32",
    "top_k 4x9xf32 2": "4x9xf32 -> 4x2xf32 4x2xi32",
    "uniform --shape 3 --minval -1": "2xui32 -> 3xf32",
}


@pytest.mark.parametrize("words", EXAMPLES)
def test_a_builder_is_written_with_its_signature_and_lints_clean(words, capsys):
    assert main(["emit", *words.split()]) == 0
    module = hk.parse(capsys.readouterr().out)
    assert " -> ".join(" ".join(map(str, types)) for types in module.signature) == EXAMPLES[words]
    assert hk.lint(module) == []


def test_an_emitted_file_runs(tmp_path):
    path, cards = tmp_path / "deal.vhlo", np.arange(50, dtype=np.int32)
    assert main(["emit", "shuffle", "50xi32", "-o", str(path)]) == 0
    assert_identical(hk.run(path, KEY, cards), [jax.random.permutation(KEY, cards)])


def test_seeds_and_positions_make_the_key(capsys):
    main(["emit", "bits", "--shape", "4", "--seed", "i32", "--position", "i32"])
    expected = evaluate(lambda key: hk.random.bits(key, 4), np.asarray(jax.random.fold_in(jax.random.PRNGKey(7), 9)))
    assert_identical(hk.run(hk.parse(capsys.readouterr().out), np.int32(7), np.int32(9)), expected)


def test_the_parameters_are_named_in_their_order(tmp_path, capsys):
    words = "sample --return-logprobs 4x9xf32 --top-p 4xf32 --position i32 --top-k 4xi32 --seed 4xui64 -o"
    assert main(["emit", *words.split(), str(tmp_path / "sampler.mlir")]) == 0
    parameters = "seed: 4xui64, position: i32, logits: 4x9xf32, top_k: 4xi32, top_p: 4xf32"
    assert f"@main({parameters}) -> (4xi32, 4xf32)" in capsys.readouterr().err


def test_a_type_without_its_dtype_is_not_taken_for_a_list(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["emit", "shuffle", "4x8"])
    assert "such as 4x8xf32" in capsys.readouterr().err


def test_an_impossible_argument_exits_with_2(capsys):
    assert main(["emit", "top_k", "4xf32", "5"]) == 2
    assert "k is 5" in capsys.readouterr().err
