"""Lays out the graph of similar measures."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from thesaurus.evaluate.figures import Scores

NEAREST = 2
STEPS = 300
GRAVITY = 1.0  # keeps unconnected groups from drifting apart


def nearest_links(distances: Scores) -> NDArray[np.bool_]:
    """Make the adjacency matrix that joins each node to its nearest others."""
    itself = np.eye(len(distances), dtype=bool)
    nearest = np.argsort(np.where(itself, np.inf, distances), axis=1, kind="stable")[:, :NEAREST]
    links = np.zeros_like(itself)
    np.put_along_axis(links, nearest, True, axis=1)
    return (links | links.T) & ~itself


def fruchterman_reingold(links: NDArray[np.bool_]) -> Scores:
    """Place nodes in the unit square: all repel each other, and linked ones attract."""
    places = np.random.default_rng(0).random((len(links), 2)) - 0.5
    ideal = len(links) ** -0.5
    for temperature in np.linspace(0.3, 0, STEPS):
        apart = places[:, None] - places[None, :]
        distance = np.maximum(np.linalg.norm(apart, axis=2, keepdims=True), 1e-3)
        push = (ideal / distance) ** 2 - links[:, :, None] * distance / ideal
        force = (apart * push).sum(axis=1) - GRAVITY * places
        strength = np.maximum(np.linalg.norm(force, axis=1, keepdims=True), 1e-9)
        places += force / strength * np.minimum(strength, temperature)
    return np.asarray((places - places.min(axis=0)) / np.maximum(np.ptp(places, axis=0), 1e-9))


def spread(places: Scores, columns: int, rows: int) -> Scores:
    """Move each node to its own cell of a brick pattern, so that no two labels overlap."""
    row, column = np.divmod(np.arange(rows * columns), columns)
    cells = np.c_[(column + row % 2 / 2) / (columns - 0.5), row / (rows - 1)]
    _, chosen = linear_sum_assignment(cdist(places, cells, "sqeuclidean"))
    return np.asarray(cells[chosen])
