"""Translates part of a TensorFlow Lite graph into ONNX.

Each convolution is merged with the depthwise filter before it and the shortcut and activation after
it into one `facetier.Layer` node (see models/network/fused_layer.h). Tensors stay interleaved
(NHWC), with their channels padded to whole panels. A picture is taken with the zeros after its rows
and columns that the first layer reads, which saves a copy.
"""

from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from tflite import Code, Model, Operator

OPSETS = {"": 17, "facetier": 1}
IR_VERSION = 9
PANEL = 16


def _name(tensor: int) -> str:
    return f"t{tensor}"


def _padded(values: NDArray[np.float32], axis: int) -> NDArray[np.float32]:
    widths = [(0, 0)] * values.ndim
    widths[axis] = (0, -values.shape[axis] % PANEL)
    return np.pad(values, widths)


class _Translator:
    def __init__(self, model: Model, inputs: dict[str, int]) -> None:
        self.model = model
        self.producers = {operator.output: operator for operator in model.operators}
        self.names = {tensor: name for name, tensor in inputs.items()}
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def node(self, kind: str, inputs: list[str], output: str, **attributes: Any) -> str:
        self.nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def rename(self, old: str, new: str) -> None:
        for names in [part for node in self.nodes for part in (node.input, node.output)]:
            names[:] = [new if name == old else name for name in names]
        self.names = {tensor: new if name == old else name for tensor, name in self.names.items()}

    def constant(self, values: NDArray[Any]) -> str:
        name = f"c{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.ascontiguousarray(values), name))
        return name

    def integers(self, *values: int) -> str:
        return self.constant(np.array(values, np.int64))

    def weights(self, tensor: int) -> NDArray[np.float32]:
        return np.asarray(self.model.tensors[tensor].constant, np.float32)

    def shape(self, tensor: int) -> list[int]:
        return self.model.tensors[tensor].shape

    def made_by(self, tensor: int, *codes: Code) -> Operator | None:
        operator = self.producers.get(tensor)
        return operator if operator and operator.code in codes else None

    def value(self, tensor: int) -> str:
        """The name of a tensor, after adding the nodes that compute it."""
        if tensor not in self.names:
            self.names[tensor] = self.translate(tensor)
        return self.names[tensor]

    def translate(self, tensor: int) -> str:
        if resize := self.made_by(tensor, Code.RESIZE_BILINEAR):
            factor = self.shape(tensor)[1] / self.shape(resize.inputs[0])[1]
            scales = self.constant(np.array([1, factor, factor, 1], np.float32))
            inputs = [self.value(resize.inputs[0]), "", scales]
            return self.node("Resize", inputs, _name(tensor), mode="linear")
        if add := self.made_by(tensor, Code.ADD):
            return self.node("Add", [self.value(i) for i in add.inputs], _name(tensor))
        return self.layer(tensor)

    def shortcut(self, tensor: int) -> str:
        """The layer pads a shortcut's channels and pools it by itself."""
        for code in (Code.PAD, Code.MAX_POOL):
            if operator := self.made_by(tensor, code):
                tensor = operator.inputs[0]
        return self.value(tensor)

    def layer(self, output: int) -> str:
        tensor, shortcut = output, ""
        slope = np.ones(self.shape(output)[3], np.float32)
        if activation := self.made_by(tensor, Code.RELU, Code.PRELU):
            is_relu = activation.code == Code.RELU
            slope = 0 * slope if is_relu else self.weights(activation.inputs[1]).ravel()
            tensor = activation.inputs[0]
        if add := self.made_by(tensor, Code.ADD):
            shortcut, tensor = self.shortcut(add.inputs[0]), add.inputs[1]
        convolution = self.made_by(tensor, Code.CONVOLUTION)
        if not convolution or not convolution.options:
            raise ValueError(f"cannot translate tensor {output}")

        tensor = convolution.inputs[0]
        kernel, bias = self.weights(convolution.inputs[1]), self.weights(convolution.inputs[2])
        window, stride, taps = kernel.shape[1], convolution.options.integer(1), ""
        if (depthwise := self.made_by(tensor, Code.DEPTHWISE)) and depthwise.options:
            tensor, stride = depthwise.inputs[0], depthwise.options.integer(1)
            taps = self.constant(_padded(self.weights(depthwise.inputs[1]).reshape(9, -1), 1))
            bias = bias + kernel[:, 0, 0] @ self.weights(depthwise.inputs[2])

        source = self.value(tensor)
        if tensor in self.producers:
            kernel = _padded(kernel, 3)
        if (side := (self.shape(output)[1] - 1) * stride + window) > self.shape(tensor)[1]:
            if tensor in self.producers:
                raise ValueError(f"tensor {tensor} needs padding, which only an input can have")
            self.shape(tensor)[1:3] = side, side

        panels = _padded(kernel, 0).reshape(-1, PANEL, kernel[0].size).transpose(0, 2, 1)
        halves = panels.astype(np.float16)
        if not np.array_equal(halves, panels):
            raise ValueError(f"the weights of tensor {output} are not half-precision")
        constants = [self.constant(x) for x in (halves, _padded(bias, 0), _padded(slope, 0))]
        inputs = [source, *constants, taps, shortcut]
        return self.node(
            "Layer", inputs, _name(output), domain="facetier", window=window, stride=stride
        )


def to_onnx(model: Model, inputs: dict[str, int], outputs: dict[str, int]) -> onnx.ModelProto:
    """The graph between the named tensors."""
    translator = _Translator(model, inputs)
    for name, tensor in outputs.items():
        channels = model.tensors[tensor].shape[3]
        if channels % PANEL == 0:
            translator.rename(translator.value(tensor), name)
        else:
            bounds = [translator.integers(i) for i in (0, channels, 3)]
            translator.node("Slice", [translator.value(tensor), *bounds], name)

    def declare(tensors: dict[str, int]) -> list[onnx.ValueInfoProto]:
        return [
            helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, model.tensors[tensor].shape)
            for name, tensor in tensors.items()
        ]

    graph = helper.make_graph(
        translator.nodes, "facetier", declare(inputs), declare(outputs), translator.constants
    )
    opsets = [helper.make_opsetid(domain, version) for domain, version in OPSETS.items()]
    return helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION)
