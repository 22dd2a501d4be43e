from pathlib import Path

from hlo_kit.verifier.settings import SettingsFinder


def test_a_file_at_the_root_does_not_share_settings_with_one_in_the_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    finder = SettingsFinder()
    assert [finder.of(path).root for path in ("a.mlir", "/a.mlir")] == [Path.cwd(), Path("/")]
