import numpy as np

import hlo_kit as hk
from hlo_kit.ir import place_of
from hlo_kit.ir.navigation import body_of, cone, ops_of, uses_of
from hlo_kit.ir.surgery import extract, fence_ops, inline_calls, isolate

TEXT = """func.func @main(%x: T, %y: T) -> T {
  %a = func.call @twice(%x) : (T) -> T
  %unused = stablehlo.negate %y : T
  %b = "stablehlo.case"(%y) ({ %c = func.call @twice(%a) : (T) -> T stablehlo.return %c : T }) : (T) -> T
  %d = stablehlo.subtract %b, %y : T
  return %d : T
}
func.func private @twice(%x: T) -> T {
  %r = stablehlo.add %x, %x : T
  return %r : T
}""".replace("T", "tensor<i32>")


def run(module, *numbers):
    return [int(result) for result in hk.run(module, *map(np.int32, numbers))]


def main_ops(module):
    return ops_of(body_of(module.functions()["main"]))


def test_inlining_keeps_results_and_places():
    flat = inline_calls(hk.parse(TEXT))
    assert (list(flat.functions()), run(flat, 5, 1)) == (["main"], [19])
    assert [place_of(op).line for op in flat.operations() if op.name == "stablehlo.add"] == [9, 9]


def test_a_cone_follows_what_regions_capture():
    module = hk.parse(TEXT)
    call, _, case, subtract = main_ops(module)
    assert uses_of(case) == [case.operands[0], call.result]
    assert cone([subtract.result]) == [call, case, subtract]
    assert cone([subtract.result], lambda value: value == call.result) == [case, subtract]


def test_extracted_ops_take_what_they_lack_and_bring_their_functions():
    module = hk.parse(TEXT)
    before, (call, _, case, subtract) = module.text(), main_ops(module)
    results = [case.result, subtract.result]
    part, free = extract(module, [case, subtract], results)
    assert (free, run(part, 1, 10)) == ([case.operands[0], call.result], [20, 19])
    assert run(extract(module, [case, subtract], results, cut=[case.result])[0], 1, 10, 7) == [20, 6]
    assert module.text() == before


def test_an_isolated_op_takes_a_repeated_operand_twice():
    flat = inline_calls(hk.parse(TEXT))
    assert run(isolate(flat, main_ops(flat)[0]), 2, 3) == [5]


def test_fences_follow_each_op_and_keep_the_result():
    fenced = fence_ops(hk.parse(TEXT))
    assert (fenced.text().count("optimization_barrier"), run(fenced, 5, 1)) == (6, [19])
