"""These run in the test's own process, so an abort fails the whole run."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest
from jaxlib import _hlo

import hlo_kit as hk
from hlo_kit.cli.main import main
from hlo_kit.errors import HloKitError, InputError
from hlo_kit.ir import ReadError, isolation, mlir, new_context, source_of
from hlo_kit.runtime.preparation import prepare

TEXT = """\
func.func @main(%x: tensor<2xf32> {acme.name = "x"}) -> tensor<2xf32> {
  %c = stablehlo.constant dense<[2.0, 3.0]> : tensor<2xf32>
  %y = stablehlo.multiply %x, %c : tensor<2xf32> loc("product"("model.py":3:4))
  %z = stablehlo.custom_call @Sharding(%y) {backend_config = "data"} : (tensor<2xf32>) -> tensor<2xf32>
  return %z : tensor<2xf32>
}
"""
HLO = """HloModule m
ENTRY e {
  p = f32[2,3] parameter(0)
  ROOT t = f32[3,2] transpose(p), dimensions={1,0}
}
"""
FORMS = {
    "bytecode": lambda: hk.parse(TEXT).bytecode(),
    "portable": lambda: hk.parse(TEXT).portable(),
    "proto": lambda: _hlo.hlo_module_from_text(HLO).as_serialized_hlo_module_proto(),
}


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(isolation, "SECONDS", 2.0)


def flipped(content, place, bit):
    return content[:place] + bytes([content[place] ^ 1 << bit]) + content[place + 1 :]


def crashes(content):
    try:
        hk.parse(content)
    except InputError as error:
        return "crashes or hangs" in str(error)
    return False


@pytest.mark.parametrize("form", ["bytecode", "portable"])
def test_a_cut_file_is_refused(form):
    whole = FORMS[form]()
    for end in range(4, len(whole), 7):
        with pytest.raises(ReadError):
            hk.parse(whole[:end])


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMS)
def test_a_flipped_bit_gives_an_error_or_a_module_that_is_safe_to_use(form):
    whole, used = FORMS[form](), 0
    for place, bit in enumerate(np.random.default_rng(0).integers(8, size=len(whole)).tolist()):
        with suppress(HloKitError):
            module = hk.parse(flipped(whole, place, bit))
            module.text(locations=True), hk.lint(module, select="ALL"), prepare(module)
            used += 1
    assert 0 < used < len(whole)
    assert hk.parse(whole).signature.outputs


def test_commands_refuse_a_file_that_crashes_the_reader(tmp_path, capfd):
    whole, path = FORMS["bytecode"](), tmp_path / "damaged.mlirbc"
    path.write_bytes(next(filter(crashes, (flipped(whole, place, 7) for place in range(len(whole))))))
    for words in (["run"], ["diff"], ["reduce", "-o", str(tmp_path / "out.mlir")]):
        assert main([*words, str(path)]) == 2
        assert (
            capfd.readouterr().err == f"hlo-kit: error: {path}: damaged bytecode: it crashes or hangs MLIR's reader\n"
        )


def test_a_constant_that_claims_more_than_the_file_holds_is_refused():
    whole = hk.build(lambda x: x + np.arange(200, dtype=np.float32), "200xf32").bytecode()
    two_hundred, eight_thousand = ((size << 3 | 2).to_bytes(2, "little") for size in (200, 8000))
    with pytest.raises(ReadError, match="damaged"):
        hk.parse(whole.replace(two_hundred, eight_thousand))


def as_text_and_bytecode(text):
    return text, hk.Module(mlir.Module.parse(text, new_context())).bytecode()


@pytest.mark.parametrize(("old", "new"), [("acme.name", r'"acme.\FF"'), ("@Sharding", r'@"\FF"')])
def test_a_name_that_is_not_utf8_is_refused(old, new):
    for content in as_text_and_bytecode(TEXT.replace(old, new)):
        with pytest.raises(ReadError, match="not UTF-8"):
            hk.parse(content)


@pytest.mark.parametrize(("spelled", "source"), [(r"caf\E9", None), (r"caf\C3\A9", "café.py:3:4")])
def test_a_location_that_is_not_utf8_is_dropped_and_data_is_kept(spelled, source):
    for content in as_text_and_bytecode(TEXT.replace("model", spelled).replace("data", r"\FF")):
        module = hk.parse(content)
        assert [source_of(op) for op in module.operations() if op.name == "stablehlo.multiply"] == [source]
        assert r'backend_config = "\FF"' in module.text()


def test_an_attribute_may_hold_a_location():
    assert hk.run(hk.parse(TEXT.replace('"x"', 'loc("a.py":1:2)')), [1, 2])[0].tolist() == [2, 6]


def test_threads_get_their_own_answers():
    contents = [hk.parse(TEXT.replace("data", f"data {number}")).bytecode() for number in range(20)]
    with ThreadPoolExecutor(4) as pool:
        for number, module in enumerate(pool.map(hk.parse, contents)):
            assert f'"data {number}"' in module.text()


def test_a_reader_that_died_between_files_is_replaced():
    whole = FORMS["bytecode"]()
    hk.parse(whole)
    isolation._reader.process.kill()
    assert hk.parse(whole).text() == hk.parse(TEXT).text()


def test_text_needs_no_process_and_a_failed_start_does_not_blame_the_file(monkeypatch):
    isolation._reader.stop()
    monkeypatch.setattr(sys, "executable", os.devnull)
    whole = hk.parse(TEXT).bytecode()
    with pytest.raises(HloKitError, match="cannot start"):
        hk.parse(whole)


def printed_by(program, folder):
    """All that a program prints, with warnings on, once it has a module's bytecode as `whole`."""
    start = f"import os, hlo_kit as hk\nwhole = hk.parse({TEXT!r}).bytecode()\n"
    command = [sys.executable, "-W", "always::ResourceWarning", "-c", start + program]
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True).stdout


@pytest.mark.parametrize("change", ["open('random.py', 'w').close()", "os.rmdir(os.getcwd())"])
def test_the_working_folder_does_not_matter(change, tmp_path):
    program = f"import hlo_kit.ir.isolation; os.mkdir('new'); os.chdir('new'); {change}; print(repr(hk.parse(whole)))"
    assert printed_by(program, tmp_path) == "<hlo_kit.Module <module>>\n"


def test_a_fork_reads_for_itself_and_leaves_its_parents_reader_alone(tmp_path):
    program = """
from hlo_kit.ir import isolation
hk.parse(whole)
first = isolation._reader.process.pid
if os.fork():
    os.wait()
hk.parse(whole)
print(isolation._reader.process.pid == first, flush=True)
"""
    lines = printed_by("import warnings; warnings.simplefilter('ignore', DeprecationWarning)" + program, tmp_path)
    assert lines == "False\nTrue\n"


def test_an_exit_does_not_pull_the_reader_from_under_a_daemon_thread(tmp_path):
    program = """
import atexit
atexit.register(lambda: print(isolation._reader.process is not None))
from hlo_kit.ir import isolation
hk.parse(whole)
isolation._reader.lock.acquire()  # As a thread does while it waits for an answer.
"""
    assert printed_by(program, tmp_path).startswith("True\n")
