"""Reads the graph and the weights of a TensorFlow Lite file."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
from flatbuffers import flexbuffers, number_types
from flatbuffers.table import Table
from numpy.typing import NDArray


class Code(IntEnum):
    """The built-in operators that the face networks use."""

    ADD = 0
    CONCATENATE = 2
    CONVOLUTION = 3
    DEPTHWISE = 4
    DEQUANTIZE = 6
    MAX_POOL = 17
    MULTIPLY = 18
    RELU = 19
    RESHAPE = 22
    RESIZE_BILINEAR = 23
    CUSTOM = 32
    PAD = 34
    STRIDED_SLICE = 45
    PRELU = 54


class Record:
    """One FlatBuffer table, with its fields addressed by number."""

    def __init__(self, data: bytes, position: int) -> None:
        self._table = Table(data, position)

    def _offset(self, field: int) -> int:
        return int(self._table.Offset(4 + 2 * field))

    def byte(self, field: int) -> int:
        return int(self._table.GetSlot(4 + 2 * field, 0, number_types.Int8Flags))

    def integer(self, field: int) -> int:
        return int(self._table.GetSlot(4 + 2 * field, 0, number_types.Int32Flags))

    def integers(self, field: int) -> list[int]:
        offset = self._offset(field)
        if not offset:
            return []
        return [int(i) for i in self._table.GetVectorAsNumpy(number_types.Int32Flags, offset)]

    def blob(self, field: int) -> bytes:
        offset = self._offset(field)
        return bytes(self._table.String(offset + self._table.Pos)) if offset else b""

    def child(self, field: int) -> "Record | None":
        offset = self._offset(field)
        if not offset:
            return None
        return Record(self._table.Bytes, self._table.Indirect(offset + self._table.Pos))

    def children(self, field: int) -> "list[Record]":
        offset = self._offset(field)
        start = self._table.Vector(offset)
        return [
            Record(self._table.Bytes, self._table.Indirect(start + 4 * i))
            for i in range(self._table.VectorLen(offset))
        ]


@dataclass
class Tensor:
    shape: list[int]
    constant: NDArray[Any] | None


@dataclass
class Operator:
    code: Code
    inputs: list[int]
    output: int
    options: Record | None
    custom_name: str
    custom_options: dict[str, Any]


@dataclass
class Model:
    tensors: list[Tensor]
    operators: list[Operator]
    inputs: list[int]
    outputs: list[int]


def read_model(data: bytes) -> Model:
    """Parses a model. Half-precision weights come back as float32 constants."""
    root = Record(data, int.from_bytes(data[:4], "little"))
    codes = root.children(1)
    graph = root.children(2)[0]
    buffers = root.children(4)

    tensors = []
    for record in graph.children(0):
        shape = record.integers(0)
        raw = buffers[record.integer(2)].blob(0)
        element = ("<f4", "<f2", "<i4")[record.byte(1)]
        tensors.append(Tensor(shape, np.frombuffer(raw, element).reshape(shape) if raw else None))

    operators = []
    for record in graph.children(3):
        kind = codes[record.integer(0)]
        custom = record.blob(5)
        operator = Operator(
            code=Code(max(kind.byte(0), kind.integer(3))),
            inputs=record.integers(1),
            output=record.integers(2)[0],
            options=record.child(4),
            custom_name=kind.blob(1).decode(),
            custom_options=flexbuffers.Loads(custom) if custom else {},
        )
        if operator.code == Code.DEQUANTIZE:
            tensors[operator.output].constant = np.asarray(
                tensors[operator.inputs[0]].constant, np.float32
            )
        else:
            operators.append(operator)
    return Model(tensors, operators, graph.integers(1), graph.integers(2))
