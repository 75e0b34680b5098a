"""Fits boosted trees with LightGBM, and writes them as `thesaurus.learning.trees` reads them."""

from pathlib import Path

import lightgbm
import numpy as np
from scipy.stats import mannwhitneyu

import thesaurus.learning
from thesaurus.learning.trees import Trees

SHIPPED = Path(thesaurus.learning.__file__).parent
SETTINGS = {
    "objective": "cross_entropy",  # so that a label may lie between 0 and 1
    "learning_rate": 0.05,
    "num_leaves": 24,
    "min_data_in_leaf": 30,
    "feature_fraction": 0.5,
    "lambda_l2": 5,
    "max_bin": 63,
    "deterministic": True,
    "num_threads": 1,
    "verbosity": -1,
}


def joined(tables):
    """Put tables of features one below the other."""
    return {name: np.concatenate([each[name] for each in tables]) for name in tables[0]}


def fit_trees(features, labels, weights=None, rounds=300, directions=None, **settings):
    """`directions` has 1 for a feature that may only raise the odds, and -1 for the reverse."""
    table = np.column_stack([np.asarray(each, np.float32) for each in features.values()])
    signs = [(directions or {}).get(name, 0) for name in features]
    booster = lightgbm.train(
        SETTINGS | {"monotone_constraints": signs} | settings,
        lightgbm.Dataset(table, labels, weight=weights),
        rounds,
    )
    nodes = []
    roots = [_add(tree["tree_structure"], nodes) for tree in booster.dump_model()["tree_info"]]
    columns = map(np.array, zip(*nodes, strict=True), ("i2", "f8", "i4", "?"))
    trees = Trees(np.array([*features]), np.array(roots, np.int32), *columns)
    assert np.allclose(trees.probabilities(features), booster.predict(table), atol=1e-4)
    return trees


def _add(node, nodes):
    """Append a tree's nodes in preorder, and return the place of its root."""
    place = len(nodes)
    nodes.append((-1, node.get("leaf_value"), 0, False))
    if "split_feature" in node:
        _add(node["left_child"], nodes)
        # For a feature that it never saw unknown, LightGBM reads NaN as 0.
        is_left = node["default_left"] if node["missing_type"] == "NaN" else node["threshold"] >= 0
        right = _add(node["right_child"], nodes)
        nodes[place] = node["split_feature"], node["threshold"], right, is_left
    return place


def ship(name, trees):
    np.savez_compressed(SHIPPED / f"{name}.npz", **trees._asdict())


def blanked(features, parts, rows=True):
    """Make unknown, in some rows, the features whose names hold one of these parts."""
    return {
        name: np.where(rows, np.nan, values) if any(part in name for part in parts) else values
        for name, values in features.items()
    }


def report(field, labels, probabilities, threshold):
    """Print the area under the ROC curve, and how the examples above a threshold are labelled."""
    above = probabilities >= threshold
    yes, no = probabilities[labels == 1], probabilities[labels == 0]
    area = mannwhitneyu(yes, no).statistic / len(yes) / len(no)
    print(
        f"{field:15} AUC {area:.3f}, recall {np.mean(yes >= threshold):.2f}. Of the {above.sum()}"
        f" above {threshold}: expected {probabilities[above].mean():.2f}, mean label"
        f" {labels[above].mean():.2f}, right {np.mean(labels[above] == 1):.2f},"
        f" wrong {np.mean(labels[above] == 0):.2f}",
        flush=True,
    )
