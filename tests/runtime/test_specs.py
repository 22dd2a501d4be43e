import pytest

from hlo_kit.errors import DeviceError
from hlo_kit.runtime import DeviceSpec, split_devices
from hlo_kit.runtime.backends import home_of


def test_commas_separate_devices_options_and_list_items():
    devices = split_devices("cpu[xla_disable_hlo_passes=algsimp,cse, --python=a b/env], iree")
    assert devices == ["cpu[xla_disable_hlo_passes=algsimp,cse,python=a b/env]", "iree"]
    spec = DeviceSpec.of(devices[0])
    assert spec.python == "a b/env"
    assert spec.without("python").with_options({"x": "1"}).options == (
        ("xla_disable_hlo_passes", "algsimp,cse"),
        ("x", "1"),
    )


@pytest.mark.parametrize("listing", ["", "cpu,", "cpu[a=1", "cpu[a=1]x", "cpu[fast]", "[a=1]"])
def test_a_malformed_device_is_an_error(listing):
    with pytest.raises(DeviceError):
        split_devices(listing)


def test_a_name_picks_its_back_end():
    homes = {
        "cuda:1": "pjrt",
        "/opt/a:b/plugin.so": "pjrt",
        "a100": "cuda_compiler",
        "cards/mine.txtpb": "cuda_compiler",
        "run:one.npz": "saved",
        "my.package:Backend": "custom",
        "dir/file.py:Backend": "custom",
    }
    assert {name: home_of(DeviceSpec.of(name)) for name in homes} == homes
