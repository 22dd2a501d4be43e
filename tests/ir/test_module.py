import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pytest

import hlo_kit as hk


@pytest.fixture(scope="module")
def module():
    return hk.build(lambda x: hk.sort(x) + np.float32([1, 2, 3]), "3xf32")


@pytest.mark.parametrize(
    ("name", "format", "mark"),
    [
        ("m.mlir", None, b"module"),
        ("m.mlirbc", None, b"MLIR"),
        ("m.vhlo", None, b"StableHLO_v"),
        ("m", "portable", b"StableHLO_v"),
    ],
)
def test_each_format_reads_back_and_runs(module, tmp_path, name, format, mark):
    before = module.text()
    module.save(tmp_path / name, format)
    assert mark in (tmp_path / name).read_bytes()[:32]
    assert hk.run(hk.load(tmp_path / name), np.float32([30, 10, 20]))[0].tolist() == [11, 22, 33]
    assert module.text() == before


def test_a_failed_save_keeps_the_old_file(module, tmp_path):
    path = tmp_path / "m.vhlo"
    path.write_text("old")
    with pytest.raises(ValueError, match="no portable form at version"):
        module.save(path, version="0.0.1")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("m.vhlo", "old")]


def test_saving_into_a_missing_folder_says_so(module, tmp_path):
    with pytest.raises(ValueError, match=r"cannot write .*No such file"):
        module.save(tmp_path / "missing" / "m.mlir")


def test_a_module_whose_first_type_is_quantized_can_be_copied():
    module = hk.parse(
        """func.func @main(%x: tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 0.5>> {
          return %x : tensor<2x!quant.uniform<i8:f32, 0.5>>
        }"""
    )
    assert module.copy().text() == module.text()


def test_a_read_only_file_is_not_replaced():
    module, user = hk.build(lambda x: x, "f32"), os.geteuid()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "kept.mlir")
        path.write_text("mine")
        path.chmod(0o444)
        path.parent.chmod(0o777)
        os.seteuid(user or 65534)  # Root may write anything.
        try:
            with pytest.raises(hk.HloKitError, match="Permission denied"):
                module.save(path)
        finally:
            os.seteuid(user)
        assert path.read_text() == "mine"


def test_loading_before_jax_leaves_its_dialects_whole():
    script = """
import importlib, hlo_kit.ir
for dialect, library in {"sdy": "_sdy", "chlo": "_chlo", "mhlo": "_mlirHlo", "stablehlo": "_stablehlo"}.items():
    public = vars(importlib.import_module(f"jaxlib.mlir.dialects.{dialect}"))
    names = dir(importlib.import_module(f"jaxlib.mlir._mlir_libs.{library}"))
    assert not (lost := [name for name in names if name[0] != "_" and name not in public]), lost
"""
    subprocess.run([sys.executable, "-c", script], check=True)
