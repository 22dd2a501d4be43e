import pickle

import pytest

import hlo_kit as hk
from hlo_kit.errors import InputError
from hlo_kit.ir import ReadError, VerifyError, load, mlir, new_context, parse, place_of, reading, source_of, to_array

CLEAN = """\
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  // café
  %y = "stablehlo.negate"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}
"""
LOCATED = CLEAN.replace("-> tensor<2xf32>\n", "-> tensor<2xf32> loc(#frames)\n") + (
    '#frames = loc("f(x)"(callsite("model.py":7:3 at "a.py":1:1)))\n'
)


def op_named(module, name):
    return next(op for op in module.operations() if op.name == name)


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(codec) for codec in ("utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252")),
        ("\ufeff" + CLEAN).encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace(" ", "\u00a0").encode(),
        CLEAN.replace(" ", "\u00a0").encode("cp1252"),
        CLEAN.replace('"stablehlo.negate"', "\u201cstablehlo.negate\u201d").encode(),
        (CLEAN + "```\n").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, content):
    path = tmp_path / "saved.mlir"
    path.write_bytes(content)
    module = load(path)
    assert module.text() == parse(CLEAN).text()
    assert place_of(op_named(module, "stablehlo.negate")) == (str(path), 3, 8)


def test_strings_keep_their_odd_characters():
    module = parse('module attributes {my.note = "a\u00a0b"} {}')
    assert module.mlir.operation.attributes["my.note"].value == "a\u00a0b"


def test_place_and_source_both_survive_copying():
    module = parse(LOCATED, "f.mlir")
    for version in (module, module.copy().copy(), parse(module.bytecode())):
        op = op_named(version, "stablehlo.negate")
        assert (place_of(op), source_of(op)) == (("f.mlir", 3, 8), "model.py:7:3")
        assert source_of(op_named(version, "func.return")) is None


def test_an_excerpt_may_lack_its_location_aliases():
    assert parse(LOCATED.partition("#frames =")[0]).text() == parse(CLEAN).text()


def test_bytecode_from_elsewhere_has_sources_and_no_places():
    module = parse(reading.parse_source(reading.as_source(LOCATED, "")).bytecode())
    assert [place_of(op) for op in module.operations()] == [None] * 3
    assert source_of(op_named(module, "stablehlo.negate")) == "model.py:7:3"


def test_portable_artifacts_and_vhlo_text_become_stablehlo():
    module = parse(CLEAN)
    raw = mlir.Module.parse(module.portable(), new_context())
    assert "vhlo.negate_v1" in str(raw)
    assert parse(module.portable()).text() == parse(str(raw)).text() == module.text()


def test_quantized_types_read_and_copy():
    text = CLEAN.replace("xf32", "x!quant.uniform<i8:f32, 0.5:3>")
    assert "!quant.uniform<i8:f32, 5.000000e-01:3>" in parse(text).copy().text()


def test_old_dense_spellings_are_renewed_for_stablehlo_alone():
    module = parse("""func.func @main(%x: tensor<4x4xf32>, %i: tensor<i32>, %z: tensor<f32>) -> tensor<f32> {
      %a = "stablehlo.dynamic_slice"(%x, %i, %i) {slice_sizes = dense<2> : tensor<2xi64>}
          : (tensor<4x4xf32>, tensor<i32>, tensor<i32>) -> tensor<2x2xf32>
      %b = "mhlo.transpose"(%a) {permutation = dense<[1, 0]> : tensor<2xi64>} : (tensor<2x2xf32>) -> tensor<2x2xf32>
      %c = "stablehlo.reduce"(%b, %z) ({
      ^bb0(%p: tensor<f32>, %q: tensor<f32>):
        %s = "mhlo.add"(%p, %q) : (tensor<f32>, tensor<f32>) -> tensor<f32>
        "stablehlo.return"(%s) : (tensor<f32>) -> ()
      }) {dimensions = dense<[0,
          1]> : tensor<2xi64>} : (tensor<2x2xf32>, tensor<f32>) -> tensor<f32>
      return %c : tensor<f32>
    }""")
    assert list(op_named(module, "stablehlo.dynamic_slice").attributes["slice_sizes"]) == [2, 2]
    assert list(op_named(module, "stablehlo.reduce").attributes["dimensions"]) == [0, 1]
    assert place_of(op_named(module, "func.return")).line == 11


def test_custom_syntax_of_unknown_dialects_becomes_opaque_ops():
    module = parse("""func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
      %a:2 = vendor.pair @"f"(%x) {k = #vendor<a b>}
          : (tensor<2xi32>) -> (tensor<2xi32>, tensor<f32>)
      check.expect_eq_const %a#0, dense<[1,
          2]> : tensor<2xi32>  // why
      check.expect_almost_eq %a#1, %a#1, tolerance = 0.1 : tensor<f32>
      return %a#0 : tensor<2xi32>
    }""")
    pair, equal, close, end = list(module.operations())[1:]
    assert [place_of(op).line for op in (pair, equal, close, end)] == [2, 4, 6, 7]
    assert [len(op.operands) for op in (pair, equal, close)] == [1, 1, 2]
    assert to_array(equal.attributes["value"]).tolist() == [1, 2]
    assert close.attributes["tolerance"].value == 0.1


def test_split_files_keep_their_line_numbers(tmp_path):
    path = tmp_path / "two.mlir"
    path.write_text(f"// A header.\n// -----\n{CLEAN}// -----\n{CLEAN}", encoding="utf-8")
    whole = load(path)
    assert [place_of(op).line for op in whole.operations() if op.name == "stablehlo.negate"] == [5, 11]


@pytest.mark.parametrize(
    ("text", "kind", "line"),
    [
        (
            LOCATED.replace("-> tensor<2xf32> loc", "-> tensor<3xf32> loc").replace("%y : tensor<2", "%y : tensor<3"),
            VerifyError,
            3,
        ),
        (CLEAN.replace("return %y : tensor<2xf32>", "return"), VerifyError, 4),
        (CLEAN.replace("return %y", "return %nobody"), ReadError, 4),
        (CLEAN.replace("negate", "frobnicate"), ReadError, 3),
        (CLEAN.replace('"stablehlo.negate"', "stablhlo.negate"), ReadError, 3),
        (CLEAN.rstrip("}\n"), ReadError, 4),
    ],
)
def test_errors_give_the_line_and_tell_syntax_from_verification(text, kind, line):
    with pytest.raises(ReadError, match=rf"^f\.mlir:{line}:\d+: ") as caught:
        parse(text, "f.mlir")
    assert type(caught.value) is kind
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    "content",
    [
        b"hello.world",
        b"\x89PNG\xff",
        b"\xff\xfe\x00\xd8a",
        b"ML\xefRxx",
        b'func.func @f() { call @"\xe9"() : () -> () }',
        7,
    ],
)
def test_what_is_no_module_is_refused(content):
    with pytest.raises(InputError):
        parse(content)


def test_a_cut_artifact_is_refused():
    with pytest.raises(ReadError, match="cannot read this VHLO"):
        parse(parse(CLEAN).portable()[:-20])


@pytest.mark.parametrize(
    "text",
    ["module {" * 5000, "module attributes {a.b = " + "[" * 200_000, "// " + ")" * 9999 + "\n" + "tuple<" * 9999],
    ids=["regions", "brackets", "hidden"],
)
def test_deep_nesting_is_refused_before_it_can_crash_the_parser(text):
    with pytest.raises(ReadError, match="limit of 256"):
        parse(text)


def test_brackets_in_strings_and_comments_do_not_count():
    assert parse(f'// {"(" * 999}\nmodule attributes {{a.b = "{"[" * 999}"}} {{}}').text().count("[") == 999


def test_a_huge_file_is_refused_unread(tmp_path):
    path = tmp_path / "huge.mlir"
    with path.open("wb") as file:
        file.truncate(reading.MOST_BYTES + 1)
    with pytest.raises(ReadError, match="limit of 2 GiB"):
        load(path)


def test_a_size_that_mlir_cannot_hold_is_a_read_error():
    module = hk.build(lambda x: hk.ops.reduce_window(x, 0, [2], hk.ops.add), "8xf32")
    with pytest.raises(ReadError, match="too large"):
        hk.parse(module.text().replace("tensor<1x2xi64>", "tensor<5000000000x2xi64>"))


@pytest.mark.parametrize("text", [CLEAN, CLEAN * 100])
def test_text_in_place_of_a_path_points_to_parse(text):
    with pytest.raises(InputError, match=r"hk\.parse"):
        load(text)
