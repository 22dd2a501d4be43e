import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.differential.closeness import any_of, disputes
from hlo_kit.differential.hunt import generate
from hlo_kit.differential.rewrites import REWRITES
from hlo_kit.errors import DeviceError
from hlo_kit.runtime import Worker


def test_rewrites_keep_the_signature_and_the_results():
    compared = 0
    with Worker("interpreter") as interpreter:
        for number in range(60):
            module, inputs = generate(3, number, 64)
            before, plain = module.text(), interpreter.run(module, inputs)
            for rewrite in REWRITES.values() if plain.status == "ok" else ():
                rewritten = rewrite(module, inputs)
                assert rewritten.signature == module.signature
                assert not any_of(disputes((plain.outputs, interpreter.run(rewritten, inputs).unwrap())))
                compared += 1
            assert module.text() == before
    assert compared > 150


@pytest.mark.parametrize(
    ("name", "op"), [("constants", "constant"), ("barriers", "optimization_barrier"), ("transposes", "transpose")]
)
def test_each_rewrite_changes_what_the_compiler_sees(name, op):
    module = hk.build(lambda x: -x, "2x3xi32")
    assert op not in module.text()
    assert f"stablehlo.{op}" in REWRITES[name](module, [np.ones((2, 3), np.int32)]).text()


def test_an_unknown_rewrite_is_refused():
    with pytest.raises(DeviceError, match="constants, barriers, transposes"):
        hk.diff(hk.build(lambda x: -x, "i32"), on=["interpreter", "interpreter[rewrite=other]"])
