import hashlib
import os
import subprocess
import sys
from random import Random

import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.differential.closeness import wide
from hlo_kit.differential.hunt import generate
from hlo_kit.differential.hunt.draft import Draft
from hlo_kit.differential.hunt.generator import declare_arguments
from hlo_kit.differential.hunt.spans import ANY_FLOAT, full_span
from hlo_kit.differential.hunt.steps import STEPS
from hlo_kit.differential.hunt.steps.indexing import scatter
from hlo_kit.differential.hunt.steps.reductions import reduce_window
from hlo_kit.ir import TensorType, dtype_name, kind_of, to_array
from hlo_kit.runtime import Worker


def digest(seed, count):
    found = hashlib.sha256()
    for number in range(count):
        module, inputs = generate(seed, number)
        found.update(module.text().encode() + b"".join(array.tobytes() for array in inputs))
    return found.hexdigest()


@pytest.fixture(scope="module")
def programs():
    return [generate(11, number) for number in range(700)]


def test_a_seed_gives_the_same_programs_in_another_process():
    code = "from tests.differential.hunt.test_generator import digest; print(digest(5, 100))"
    environment = {**os.environ, "PYTHONHASHSEED": "123", "PYTHONPATH": os.pathsep.join(sys.path)}
    elsewhere = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)
    assert elsewhere.stdout.strip() == digest(5, 100) != digest(6, 100)


def test_programs_are_valid_and_come_with_their_inputs(programs):
    for module, inputs in programs:
        assert module.mlir.operation.verify()
        assert module.signature.inputs == tuple(map(TensorType.of, inputs))
        assert module.signature.outputs


def test_programs_reach_the_places_where_compilers_break(programs):
    ops = {op.name.partition(".")[2] for module, _ in programs for op in module.operations()}
    wanted = "sort gather scatter compare reduce reduce_window slice pad dynamic_slice convert while case dot_general"
    assert {*wanted.split(), "shift_left", "divide", "constant", "iota"} <= ops
    assert "custom_call" not in ops
    types = {tensor for module, _ in programs for tensor in module.signature.outputs}
    assert {"i1", "i4", "ui8", "ui64", "bf16", "f8E5M2", "complex<f32>"} <= {dtype_name(each.dtype) for each in types}
    sizes = {size for tensor in types for size in tensor.shape}
    assert {0, 1} <= sizes and max(sizes) > 256


@pytest.mark.parametrize("limit", [16, 100, 5000])
def test_no_tensor_is_larger_than_asked(limit):
    modules = [generate(2, number, limit).module for number in range(200)]
    sizes = [
        TensorType.from_mlir(each.type).size for module in modules for op in module.operations() for each in op.results
    ]
    assert limit / 4 < max(sizes) <= limit


def test_the_verifier_finds_no_error_in_them(programs):
    assert [found for module, _ in programs[:100] for found in hk.lint(module) if found.severity == "error"] == []


@pytest.mark.parametrize("step", dict.fromkeys(STEPS), ids=lambda step: step.__name__)
def test_each_value_stays_within_its_bounds_and_those_within_its_type(step, interpreter):
    spoils_inputs = interpreter.version.startswith("StableHLO 1.17.")
    if spoils_inputs and step is scatter:
        pytest.skip("this interpreter's scatter overwrites its input")
    others = [other for other in STEPS if not (spoils_inputs and other is scatter)]
    checked = 0
    for seed in range(16):
        rng = Random(seed)
        draft = Draft(rng, [step, step, rng.choice(others)], 64)
        module = hk.build(lambda draft=draft: draft.grow(3) or [term.value for term in draft.pool])
        outcome = interpreter.run(module, declare_arguments(module, draft.inputs))
        for (_, span), array in zip(draft.pool, outcome.outputs, strict=outcome.status == "ok"):
            assert full_span(array.dtype).holds(span)
            parts = [array.real, array.imag] if kind_of(array.dtype) == "complex" else [wide(array)]
            numbers = np.stack(parts).ravel().tolist() if span != ANY_FLOAT else []
            assert all(span.low <= number <= span.high for number in numbers), module.text()
            assert not span.whole or all(number == int(number) for number in numbers), module.text()
            checked += 1
    assert checked > 16


@pytest.fixture(scope="module")
def interpreter():
    with Worker("interpreter") as worker:
        yield worker


def test_no_window_crops_more_than_there_is():
    crops = 0
    for seed in range(300):
        draft = Draft(Random(seed), [reduce_window], 16)
        module = hk.build(lambda draft=draft: draft.grow(3) or [term.value for term in draft.pool])
        for op in (op for op in module.operations() if op.name == "stablehlo.reduce_window"):
            added = to_array(op.attributes["padding"]).sum(axis=1)
            assert (op.operands[0].type.shape + added >= 0).all()
            crops += (added < 0).any()
    assert crops
