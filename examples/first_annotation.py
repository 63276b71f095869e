"""Annotates a video, and prints its blinks: first_annotation.py VIDEO"""

import sys

import facetier

report = facetier.annotate(sys.argv[1], "out")
print(report)

(eaf,) = (file for file in report.files if file.suffix == ".eaf")
for event in facetier.read_eaf(eaf)["eyes@S1"]:
    print(f"{event.value} from {event.start_ms} to {event.end_ms} ms")
