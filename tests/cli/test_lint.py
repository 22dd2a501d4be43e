import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

import hlo_kit as hk
from hlo_kit.cli.lint import main
from hlo_kit.verifier.rule import all_rules

SORT = """\
// Café: NOTYPE and is_stable = false stay in comments.
func.func @main(%NOTYPE: tensor<8xi32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %r:2 = "stablehlo.sort"(%NOTYPE, %y) <{dimension = 0 : i64, is_stable = false}> ({
  ^bb0(%a: tensor<i32>, %NOTYPE_: tensor<i32>, %c: tensor<f32>, %d: tensor<f32>):
    %p = stablehlo.compare  LT, %a, %NOTYPE_,  NOTYPE : (tensor<i32>, tensor<i32>) -> tensor<i1> loc("m.py":1:2)
    stablehlo.return %p : tensor<i1>
  }) : (tensor<8xi32>, tensor<8xf32>) -> (tensor<8xi32>, tensor<8xf32>)
  return %r#1 : tensor<8xf32>
}
"""
SAFELY_FIXED = SORT.replace(" NOTYPE :", " SIGNED :")
CLEAN = SAFELY_FIXED.replace("false}", "true}")
FINDINGS = [(3, "unstable-sort"), (5, "compare-notype")]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.fixture
def run(capsys):
    return lambda *words: (main(words), *capsys.readouterr())


@pytest.fixture
def found(run):
    return lambda *words: [(d["line"], d["rule"]) for d in json.loads(run("--format", "json", *words)[1])]


def test_exit_status(run):
    write("clean.mlir", CLEAN), write("sort.mlir", SORT), write("empty.mlir", ""), write("junk.mlir", "junk")
    write("invalid.mlir", SORT.replace("= 0 : i64", "= 5 : i64")), Path("nothing").mkdir()
    names = ["clean.mlir", "sort.mlir", "invalid.mlir", "empty.mlir", "junk.mlir", "absent.mlir", "nothing"]
    assert [run(name)[0] for name in names] == [0, 1, 1, 2, 2, 2, 2]
    assert run("--select", "nonsense", "clean.mlir")[0] == 2


def test_one_unreadable_file_or_part_does_not_stop_the_rest(run):
    write("a/1.mlir", "junk"), write("a/2.mlir", "[" * 9999), write("a/notes.txt", SORT), write("a/.git/x.mlir", SORT)
    write("a/b/3.mlir", f"junk\n// -----\n{SORT}"), write("a/4.mlirbc", hk.parse(SAFELY_FIXED).bytecode())
    status, out, err = run("a", "--format", "json")
    assert [(d["path"], d["line"]) for d in json.loads(out)] == [
        ("a/4.mlirbc", 3),
        ("a/b/3.mlir", 5),
        ("a/b/3.mlir", 7),
    ]
    assert (status, [line.split(":")[2] for line in err.splitlines()]) == (2, [" a/1.mlir", " a/2.mlir", " a/b/3.mlir"])


def test_bytecode_that_the_verifier_rejects_is_a_finding(found):
    module = hk.parse(CLEAN)
    next(op for op in module.operations() if op.name == "func.return").erase()
    write("x.mlirbc", module.bytecode())
    assert found("x.mlirbc") == [(1, "invalid-module")]


def test_dashes_inside_a_module_are_a_comment_and_dumps_of_passes_are_split(found):
    write("x.mlir", SORT.replace("  return %r", "// -----\n  return %r"))
    write("y.mlir", f"// -----// IR Dump After CSE (cse) //----- //\n{CLEAN}" * 2)
    assert found("x.mlir", "y.mlir") == FINDINGS


def test_standard_input(found, run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(SORT.encode("utf-16"))))
    assert found("-") == FINDINGS
    assert run("--fix", "-")[0] == 2


def test_formats(run):
    name = write("a, b%.mlir", SORT.replace("m.py", r"m\0A::error::\1B.py")).name
    assert set(json.loads(run(name, "--format", "json")[1])[0]) == {
        "path",
        "line",
        "column",
        "rule",
        "severity",
        "message",
    }
    _, second = run(name, "--format", "github")[1].splitlines()
    assert second.startswith("::warning file=a%2C b%25.mlir,line=5,col=10,title=compare-notype::")
    (sarif,) = json.loads(run(name, "--format", "sarif")[1])["runs"]
    assert sarif["results"][0]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%2C%20b%25.mlir"},
        "region": {"startLine": 3, "startColumn": 10},
    }
    assert {result["ruleId"] for result in sarif["results"]} < {rule["id"] for rule in sarif["tool"]["driver"]["rules"]}
    assert "from m?::error::?.py" in run(name)[1]


def test_settings(found, run):
    write("pyproject.toml", '[tool.hlo-lint]\nexclude = ["old"]\nper-file-ignores = { "b/*.mlir" = ["sort"] }')
    write("c/pyproject.toml", '[tool.hlo-lint]\nselect = ["sort"]'), write("d/pyproject.toml", "[project]")
    for folder in ("a", "a/old", "b", "c", "d"):
        write(f"{folder}/x.mlir", SORT)
    assert [found(folder) for folder in "abcd"] == [FINDINGS, FINDINGS[1:], FINDINGS[:1], FINDINGS]
    assert found("c", "--select", "compare") == found("a", "--ignore", "sort") == FINDINGS[1:]
    assert found("a/x.mlir", "--config", "c/pyproject.toml") == FINDINGS[:1]


@pytest.mark.parametrize("table", ["selct = []", 'select = "ALL"', 'ignore = ["nonsense"]', "select = ["])
def test_bad_settings_are_named(run, table):
    write("pyproject.toml", f"[tool.hlo-lint]\n{table}"), write("x.mlir", CLEAN)
    status, _, err = run("x.mlir")
    assert (status, "pyproject.toml" in err) == (2, True)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace(" ", "\u00a0").rstrip().encode("cp1252"),
        lambda text: text.encode("utf-16"),
        lambda text: f"\ufeff{text}".encode("utf-16-be"),
        lambda text: f"{text}// -----\n{text}".encode(),
    ],
)
def test_fixes_change_nothing_else(run, save):
    path = write("x.mlir", save(SORT))
    path.chmod(0o640)
    assert (run("--fix", "x.mlir")[0], path.read_bytes()) == (1, save(SAFELY_FIXED))
    assert run("--fix", "--unsafe-fixes", "x.mlir")[0] == 0
    assert path.read_bytes() == save(CLEAN)
    assert (path.stat().st_mode & 0o777, list(Path().iterdir())) == (0o640, [path])


@pytest.mark.parametrize("attributes", ["<{dimension = 0 : i64}>", ""])
def test_is_stable_is_added_where_it_is_missing(run, attributes):
    write("x.mlir", SORT.replace("<{dimension = 0 : i64, is_stable = false}>", attributes))
    assert run("--fix", "--unsafe-fixes", "x.mlir")[0] == 0


def test_every_fix_in_the_rules_cases_removes_its_finding(run, found):
    for rule in (
        "compare-type-mismatch",
        "compare-notype",
        "false-unique-indices",
        "false-sorted-indices",
        "unstable-sort",
    ):
        write("x.mlir", (Path(__file__).parents[2] / f"dialects/stablehlo/{rule}.mlir").read_bytes())
        assert found("--select", rule, "x.mlir")
        assert found("--select", rule, "--fix", "--unsafe-fixes", "x.mlir") == []


def test_diff_previews_and_writes_nothing(run):
    path = write("x.mlir", SORT)
    status, out, _ = run("--diff", "x.mlir")
    changed = [line for line in out.splitlines()[2:] if line[0] in "+-"]
    assert changed == ["-" + SORT.splitlines()[4], "+" + SAFELY_FIXED.splitlines()[4]]
    assert (status, path.read_bytes()) == (1, SORT.encode())


def test_explain_and_list(run):
    assert "strict weak order" in run("--explain", "comparator-not-strict")[1]
    assert [line.split()[1] for line in run("--list-rules")[1].splitlines()] == list(all_rules())


def test_linting_imports_neither_jax_nor_for_a_plain_comparator_z3():
    write("x.mlir", SORT)
    code = "import sys; from hlo_kit.cli.lint import main; print(main(['x.mlir']), {'jax', 'z3'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[-1] == "1 set()"


def test_a_comment_above_an_op_covers_its_regions():
    write("a.mlir", SORT.replace("  %r:2", "  // hlo-lint: ignore[compare-notype, unstable-sort]\n  %r:2"))
    assert main(["a.mlir"]) == 0


def test_a_misspelt_suppression_hides_no_finding(capsys):
    write("a.mlir", SORT + "// hlo-lint: ignore-file[unstabel-sort]\n")
    assert main(["a.mlir", "--format", "json"]) == 2
    out, err = capsys.readouterr()
    assert [(found["line"], found["rule"]) for found in json.loads(out)] == FINDINGS
    assert "did you mean unstable-sort" in err


def test_unsafe_fixes_alone_is_refused(capsys):
    with pytest.raises(SystemExit, match="2"):
        main([str(write("a.mlir", SORT)), "--unsafe-fixes"])
    assert "without --fix" in capsys.readouterr().err


def test_damaged_bytecode_does_not_stop_the_other_files():
    whole = hk.parse(SORT).bytecode()
    for place in range(40, len(whole), 2):
        write(f"many/{place}.mlirbc", whole[:place] + bytes([whole[place] ^ 0x14]) + whole[place + 1 :])
    write("many/whole.mlirbc", whole)
    hurried = "from hlo_kit.ir import isolation; isolation.SECONDS = 0.5"
    command = [sys.executable, "-c", f"{hurried}; from hlo_kit.cli.lint import main; raise SystemExit(main())"]
    done = subprocess.run([*command, "many", "--format", "json"], capture_output=True, text=True, errors="replace")
    assert done.returncode == 2
    assert "Traceback" not in done.stderr
    assert len([found for found in json.loads(done.stdout) if "whole" in found["path"]]) == len(FINDINGS)


@pytest.mark.parametrize(
    ("rest", "status", "findings"),
    [("m.mlirbc >&-", 1, None), ("m.mlirbc <&- 2>&-", 1, 2), ("m.mlirbc absent.mlir 2>&-", 2, 2), ("- <&-", 2, 0)],
)
def test_a_closed_stream_is_like_dev_null(rest, status, findings):
    hk.parse(SORT).save("m.mlirbc")
    command = ["sh", "-c", f'"$0" --format json {rest}', Path(sys.executable).with_name("hlo-lint")]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (status, False)
    assert (len(json.loads(done.stdout)) if done.stdout else None) == findings
