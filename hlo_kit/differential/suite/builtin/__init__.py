"""The built-in suite. Each family is a file whose `recipes()` describe problems, with NumPy's answers."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from hlo_kit.differential.suite.builtin import compare, gather, sampling, scatter, shuffle, sort, threefry
from hlo_kit.differential.suite.builtin.problems import Recipe
from hlo_kit.differential.suite.cases import Case
from hlo_kit.differential.suite.files import cases_in
from hlo_kit.ir.files import make_folder, write_atomically

_FAMILIES = (sort, gather, scatter, compare, threefry, shuffle, sampling)


def builtin_cases() -> list[Case]:
    known_faults = [case for name, file in _lowering_files().items() for case in cases_in(file, name)]
    generated = [Case(each.name, each.op, each.dtype, partial(Recipe.trials, each)) for each in _recipes().values()]
    return [*known_faults, *generated]


def export(cases: Sequence[Case], folder: Path) -> None:
    """Write built-in cases as self-checking modules, which need nothing of hlo-kit to run."""
    recipes, files = _recipes(), _lowering_files()
    for name in dict.fromkeys(case.name.partition("::")[0] for case in cases):
        path = folder / f"{name.removesuffix('.mlir').replace('<', '-').replace('>', '')}.mlir"
        make_folder(path.parent)
        if name in files:
            write_atomically(path, files[name].read_bytes())
        else:
            recipes[name].problem().self_checking().save(path)


def known_failures() -> list[Path]:
    """The lists, in the form of `--expected-failures`, of the faults that released back ends are known to have."""
    return sorted(lowering_folder().rglob("known-failures.txt"))


def lowering_folder() -> Path:
    """A wheel carries `lowering/` inside the package; a checkout has it beside the package."""
    package = Path(__file__).parents[3]
    return package / "lowering" if (package / "lowering").is_dir() else package.parent / "lowering"


def _lowering_files() -> dict[str, Path]:
    folder = lowering_folder()
    return {file.relative_to(folder.parent).as_posix(): file for file in sorted(folder.rglob("*.mlir"))}


def _recipes() -> dict[str, Recipe]:
    return {recipe.name: recipe for family in _FAMILIES for recipe in family.recipes()}
