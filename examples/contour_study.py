"""Brow height through each type of sentence: contour_study.py CORPUS SPANS.csv

CORPUS has a folder for each signer. SPANS.csv has the columns clip, tier, start_ms, end_ms and
label, with a tier `sentence`.
"""

import sys

import pandas as pd

import facetier

corpus, spans = sys.argv[1:]
facetier.annotate(corpus, "out", signer_folders=True)
facetier.measure("out", "study", tier="sentence", spans=spans, signal="brow_height", plot=True)

measures = pd.read_csv("study/sentence.measures.csv")
by_signer = measures.groupby(["label", "signer"])["mean"].mean()
print(by_signer.groupby("label").agg(["mean", "std", "count"]).round(2))
