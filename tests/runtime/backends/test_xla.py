import pytest

from hlo_kit.errors import BackendError, DeviceError, UnsupportedError
from hlo_kit.runtime.backends.xla import explain


@pytest.mark.parametrize(
    ("message", "kind"),
    [
        ("UNIMPLEMENTED: unsupported primitive type", UnsupportedError),
        ("UNKNOWN: -:1:1: error: 'stablehlo.dynamic_conv' op can't be translated to XLA HLO", UnsupportedError),
        ("INVALID_ARGUMENT: No such compile option: 'xla_x'", DeviceError),
        ("INTERNAL: RET_CHECK failure (a.cc:1) unsupported shape", BackendError),
        ("INVALID_ARGUMENT: [hlo verifier]: unsupported layout\n\nFailed after stable-sort-expander", BackendError),
        ("INTERNAL: Failed to materialize symbols", BackendError),
    ],
)
def test_a_refusal_is_told_from_a_fault(message, kind):
    assert type(explain(RuntimeError(message))) is kind
