"""Trains boosted trees for boost.mjs, which describes the job in the file named as the argument."""

import json
import sys

import lightgbm
import numpy

with open(sys.argv[1], encoding="utf-8") as file:
    job = json.load(file)

# Each row is a label, a weight and a part, and then the features.
rows = numpy.fromfile(job["rows"], dtype=numpy.float32).reshape(-1, job["width"])
settings = job["settings"]


def flatten(node):
    """Gives a tree in the form that src/fit/model/trees.ts reads."""
    if "leaf_value" in node:
        return [-1, round(node["leaf_value"], 3)]
    split = [node["split_feature"], float(f"{node['threshold']:.4g}") if abs(node["threshold"]) > 1e-20 else 0]
    return split + flatten(node["left_child"]) + flatten(node["right_child"])


def train(left_out):
    used = rows[rows[:, 2] != left_out]
    data = lightgbm.Dataset(used[:, 3:].copy(), label=used[:, 0].copy(), weight=used[:, 1].copy())
    trees = lightgbm.train(settings, data).dump_model()["tree_info"]
    return [flatten(tree["tree_structure"]) for tree in trees]


json.dump([train(part) for part in job["leftOut"]], sys.stdout)
