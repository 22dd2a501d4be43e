from contextlib import closing

import numpy as np

import hlo_kit as hk
from hlo_kit.differential.reduce.observer import Observer
from hlo_kit.runtime import Worker


def test_a_long_module_of_small_tensors_is_observed_without_a_compile(monkeypatch):
    def chain(x):
        for _ in range(600):
            x = x + x * x
        return x

    started = []
    monkeypatch.setattr(
        "hlo_kit.differential.reduce.observer.Worker", lambda device: started.append(device) or Worker(device)
    )
    x = np.arange(8, dtype=np.int32)
    with closing(Observer()) as observe:
        (result,) = observe(hk.build(chain, x), [x])
    np.testing.assert_array_equal(result, chain(x))
    assert started == ["interpreter"]
