"""dlib's face recognition network, from its own file format to ONNX."""

import re
from collections.abc import Iterator
from math import prod

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

Floats = NDArray[np.float32]

SIDE = 150
MEAN_COLOUR = [122.782, 117.001, 104.298]
#: The channels of each residual block. Where they change, and in the last, it halves the picture.
BLOCKS = [32] * 3 + [64] * 4 + [128] * 3 + [256] * 4


def layer_weights(file: bytes) -> Iterator[Floats]:
    """The values of each layer that has any, from the input on."""
    place = 0

    def number() -> int:
        nonlocal place
        start = place + 1
        place = start + (file[place] & 0x0F)
        return int.from_bytes(file[start:place], "little")

    names = re.compile(rb"\x01\x05con_\d|\x01\x07affine_|\x01\x04fc_\d")
    while name := names.search(file, place):
        place = name.end()
        # A tensor is a version, four sizes and its values. A full layer has two numbers before it.
        count = prod([number() for _ in range(7 if b"fc" in name[0] else 5)][-4:])
        yield np.frombuffer(file, "<f4", count, place)
        place += 4 * count


class Graph:
    def __init__(self, file: bytes) -> None:
        self.weights = layer_weights(file)
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def add(self, kind: str, *inputs: str | NDArray[np.generic], **attributes: list[int]) -> str:
        names = []
        for value in inputs:
            if not isinstance(value, str):
                self.constants.append(numpy_helper.from_array(value, f"c{len(self.constants)}"))
            names.append(value if isinstance(value, str) else self.constants[-1].name)
        self.nodes.append(helper.make_node(kind, names, [f"t{len(self.nodes)}"]))
        self.nodes[-1].attribute.extend(helper.make_attribute(*a) for a in attributes.items())
        return str(self.nodes[-1].output[0])

    def convolve(self, source: str, channels: int, window: int, stride: int) -> str:
        """With the scale and shift that follow it folded in."""
        values = next(self.weights)
        scale, shift = next(self.weights).reshape(2, channels)
        filters = values[:-channels].reshape(channels, -1, window, window)
        return self.add(
            "Conv",
            source,
            filters * scale[:, None, None, None],
            values[-channels:] * scale + shift,
            strides=[stride] * 2,
            pads=[window // 2 if stride == 1 else 0] * 4,
        )

    def pad(self, source: str, channels: int, pixels: int) -> str:
        return self.add("Pad", source, np.array([0] * 5 + [channels, pixels, pixels], np.int64))


def resnet_to_onnx(file: bytes) -> onnx.ModelProto:
    graph = Graph(file)
    top = graph.add("Sub", "image", np.array(MEAN_COLOUR, np.float32) / 256)
    top = graph.convolve(graph.add("Transpose", top, perm=[0, 3, 1, 2]), BLOCKS[0], 7, 2)
    top = graph.add("MaxPool", graph.add("Relu", top), kernel_shape=[3, 3], strides=[2, 2])
    side, before = 35, BLOCKS[0]
    for number, channels in enumerate(BLOCKS, 1):
        halves = channels != before or number == len(BLOCKS)
        inner = graph.add("Relu", graph.convolve(top, channels, 3, 2 if halves else 1))
        inner = graph.convolve(inner, channels, 3, 1)
        if halves:
            # dlib adds tensors of unequal size as if the smaller had zeros at its end.
            top = graph.add("AveragePool", top, kernel_shape=[2, 2], strides=[2, 2])
            top = graph.pad(top, channels - before, 0)
            inner = graph.pad(inner, 0, 1 - side % 2)
            side //= 2
        top, before = graph.add("Relu", graph.add("Add", inner, top)), channels
    top = graph.add("Flatten", graph.add("GlobalAveragePool", top))
    top = graph.add("MatMul", top, next(graph.weights).reshape(before, -1))
    image = helper.make_tensor_value_info("image", onnx.TensorProto.FLOAT, [1, SIDE, SIDE, 3])
    output = helper.make_tensor_value_info(top, onnx.TensorProto.FLOAT, [1, 128])
    return helper.make_model(
        helper.make_graph(graph.nodes, "likeness", [image], [output], graph.constants),
        opset_imports=[helper.make_opsetid("", 17)],
        ir_version=8,
    )
