"""Adds a tier and a curve of the mouth's speed: python_annotator.py VIDEO"""

import sys
from typing import Any

import numpy as np

import facetier


@facetier.annotator(
    needs=["mouth_opening"],
    signals=[facetier.SignalInfo("jaw_speed", "% of eye span a second", low=-300, high=300)],
    tiers=[facetier.TierInfo("jaw", {"opening": "Moving apart", "closing": "Moving together"})],
    parameters=[facetier.Parameter("least", 50, 1, 500, description="The least speed")],
)
def jaw(signals: dict[str, Any], least: float) -> dict[str, Any]:
    """Quick movements of the jaw"""
    speed = np.gradient(signals["mouth_opening"], signals["time_ms"] / 1000)
    labels = np.select([speed > least, speed < -least], ["opening", "closing"], "")
    return {"jaw_speed": speed, "jaw": labels}


print(facetier.annotate(sys.argv[1], "out", plugin=jaw, set={"jaw.least": 30}))
