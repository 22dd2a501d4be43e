"""The errors that hlo-kit raises on purpose. Commands print them as one message, with no traceback."""


class HloKitError(Exception):
    """The base of every error that is about the user's input or machine, and not a fault of hlo-kit."""

    exit_status = 2


class InputError(HloKitError, ValueError):
    """A file, an argument or a tensor cannot be used as given."""


class BuildError(HloKitError, TypeError, ValueError):
    """A function under `hk.build` has a shape, type or argument mistake."""


class DeviceError(HloKitError, RuntimeError):
    """A device is unknown or absent; the message says how to get it."""


class UnsupportedError(HloKitError):
    """A valid module uses something that the back end does not offer."""


class BackendError(HloKitError, RuntimeError):
    """A back end failed to compile or run a module."""

    exit_status = 1
