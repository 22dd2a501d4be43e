"""What XLA's CUDA compiler makes of each sort, top-k and matmul."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from hlo_kit.errors import HloKitError
from hlo_kit.ir import Module, Place, TensorType, mlir, place_of
from hlo_kit.ir.attributes import call_target
from hlo_kit.runtime.worker import Worker

_SORTS = ("stablehlo.sort", "mhlo.sort")
_TOP_KS = ("chlo.top_k", "mhlo.topk")
_MATMULS = ("stablehlo.dot_general", "stablehlo.dot", "stablehlo.einsum", "mhlo.dot_general", "mhlo.dot")
_TAG = re.compile(r"hlo_kit_op_(\d+)")
_COMPUTATION = re.compile(r"^(?:ENTRY )?(%\S+) .*\{$")
_TRITON = "Triton matmul"
_TOP_K_KERNEL = "top-k kernel"


@dataclass(frozen=True)
class Choice:
    """One op of the module, and the kernels that do its work."""

    op: str
    operands: tuple[str, ...]
    place: Place | None
    kernels: tuple[str, ...]
    without_triton: tuple[str, ...] = ()
    """On a real card XLA times its Triton matmul against this, and keeps the faster."""


def find_kernels(module: Module, worker: Worker) -> list[Choice]:
    """Compile a prepared module on a worker for a CUDA device, and read the answer off the optimized HLO."""
    tagged = module.copy()
    ops = [op for op in tagged.operations() if _name_of(op) in (*_SORTS, *_TOP_KS, *_MATMULS)]
    places = [place_of(op) for op in ops]
    for number, op in enumerate(ops):
        op.location = mlir.Location.name(f"hlo_kit_op_{number}", context=tagged.context)
    chosen = _kernels_by_op(worker.optimized_hlo(tagged), ops)
    fallback: list[tuple[str, ...]] = [()] * len(ops)
    if any(_TRITON in kernels for kernels in chosen):
        try:
            fallback = _kernels_by_op(worker.optimized_hlo(tagged, flags={"xla_gpu_enable_triton_gemm": "false"}), ops)
        except HloKitError as error:
            fallback = [(f"a failed compile ({str(error).splitlines()[0]})",)] * len(ops)
    return [
        Choice(_name_of(op), _operand_types(op), place, kernels, other if _TRITON in kernels else ())
        for op, place, kernels, other in zip(ops, places, chosen, fallback, strict=True)
    ]


def _kernels_by_op(hlo: str, ops: list[mlir.Operation]) -> list[tuple[str, ...]]:
    found: list[dict[str, None]] = [{} for _ in ops]
    strays = []
    for kernel, line in _kernels(hlo):
        numbers = _TAG.findall(line)
        for number in numbers:
            found[int(number)][kernel] = None
        if not numbers:
            strays.append(kernel)
    # Some rewrites drop an op's name. Their kernels go to the ops of that family that have none.
    for family, is_member in ((_TOP_KS + _SORTS, _orders), (_MATMULS, lambda kernel: not _orders(kernel))):
        unnamed = list(dict.fromkeys(filter(is_member, strays)))
        for op, kernels in zip(ops, found, strict=True):
            if unnamed and not kernels and _name_of(op) in family:
                kernels[" or ".join(unnamed)] = None
    remaining = set(map(int, _TAG.findall(hlo)))
    return [
        tuple(kernels)
        or ("plain loops" if number in remaining else "nothing of its own (removed, or merged with another)",)
        for number, kernels in enumerate(found)
    ]


def _kernels(hlo: str) -> Iterator[tuple[str, str]]:
    lines = hlo.splitlines()
    callers = {called[1]: line for line in lines if (called := re.search(r" calls=(%[^\s,]+)", line))}
    computation = ""
    for line in lines:
        if header := _COMPUTATION.match(line):
            computation = header[1]
        elif kernel := _kernel_of(line, callers.get(computation, "")):
            yield kernel, line


def _kernel_of(line: str, caller: str) -> str | None:
    if target := re.search(r'custom_call_target="([^"]*)"', line):
        if re.search(r"cub.*sort", target[1], re.IGNORECASE):
            return "CUB radix sort"
        if "TopK" in target[1]:
            return _TOP_K_KERNEL
        return _describe_cublas(target[1], line) if re.search(r"cublas.*(gemm|matmul)", target[1]) else None
    if " sort(" in line:
        return "comparison sort"
    if " dot(" in line:
        return _TRITON if "__triton" in caller else "cuDNN matmul" if "__cudnn" in caller else "plain loops"
    return None


def _describe_cublas(target: str, line: str) -> str:
    epilogue = re.search(r'"epilogue":"(\w+)"', line)
    fused = f"epilogue {epilogue[1]}" if epilogue and epilogue[1] != "DEFAULT" else "no epilogue"
    matrix = ", adding a matrix through beta" if re.search(r'"beta":(?!0[,}])', line) else ""
    return f"{'cuBLASLt' if '$lt' in target else 'cuBLAS'} with {fused}{matrix}"


def _orders(kernel: str) -> bool:
    return kernel == _TOP_K_KERNEL or kernel.endswith("sort")


def _name_of(op: mlir.Operation) -> str:
    """A top-k also arrives as a custom call or a composite that bears its name."""
    if op.name == "stablehlo.composite":
        return mlir.StringAttr(op.attributes["name"]).value
    return call_target(op) or op.name


def _operand_types(op: mlir.Operation) -> tuple[str, ...]:
    return tuple(str(TensorType.from_mlir(operand.type) or operand.type) for operand in op.operands)
