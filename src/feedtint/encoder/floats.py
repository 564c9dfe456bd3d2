"""Rewrites an int8 graph for a GPU, where onnxruntime has no kernel for its integer products."""

from pathlib import Path

import numpy as np

from feedtint.errors import needs_extra


def with_float_products(path: Path) -> bytes:
    """Activations are still rounded as on a CPU, so the results stay close to a CPU's."""
    with needs_extra("gpu", "a GPU"):
        import onnx
        from onnx import helper, numpy_helper

    model = onnx.load_model_from_string(path.read_bytes())
    constants = {one.name: one for one in model.graph.initializer}
    nodes = []
    for node in model.graph.node:
        if node.op_type != "MatMulIntegerToFloat":
            nodes.append(node)
            continue
        x, weight, scale, weight_scales, zero, _, bias = node.input
        [output] = node.output
        whole, scales = (numpy_helper.to_array(constants.pop(x)) for x in (weight, weight_scales))
        constants[weight] = numpy_helper.from_array(whole.astype(np.float32) * scales, weight)
        nodes += [
            helper.make_node("DequantizeLinear", [x, scale, zero], [f"{output}.input"]),
            helper.make_node("MatMul", [f"{output}.input", weight], [f"{output}.product"]),
            helper.make_node("Add", [f"{output}.product", bias], [output]),
        ]
    graph = model.graph
    graph.CopyFrom(
        helper.make_graph(nodes, graph.name, graph.input, graph.output, list(constants.values()))
    )
    return bytes(model.SerializeToString())
