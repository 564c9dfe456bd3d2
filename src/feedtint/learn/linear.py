"""A linear classifier over dense and sparse features together, solved for all classes at once.

Its loss is the squared hinge of a linear SVM, one class against the rest. liblinear would take the
classes one by one, and walk the dense features as if they were sparse.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

Floats = NDArray[np.float32]
BLOCK = 128
PASSES = 6


@dataclass(frozen=True, eq=False)
class Linear:
    """The weights of each kind of feature: a row for each feature, a column for each class."""

    dense: Floats
    sparse: Floats

    def scores(self, dense: Floats, sparse: csr_matrix) -> NDArray[np.float64]:
        # In single precision, the sums would depend on how many rows come together.
        found: NDArray[np.float64] = dense.astype(float) @ self.dense + sparse @ self.sparse
        return found


def fitted(
    dense: Floats,
    sparse: csr_matrix,
    labels: NDArray[np.int64],
    costs: NDArray[np.float64],
    classes: int,
    seed: int,
) -> Linear:
    """Dual ascent, exact on a block of rows at a time. `costs` weigh each row's mistakes."""
    random = np.random.default_rng(seed)
    by_dense, by_sparse = (np.zeros((x.shape[1], classes), np.float32) for x in (dense, sparse))
    blocks = []
    for rows in np.array_split(random.permutation(len(labels)), -(-len(labels) // BLOCK)):
        part = sparse[rows]
        columns, indices = np.unique(part.indices, return_inverse=True)
        part = csr_matrix((part.data, indices, part.indptr), (len(rows), len(columns)))
        products = dense[rows] @ dense[rows].T + (part @ part.T).toarray()
        inverse = np.linalg.inv(products + np.diag(1 / costs[rows])).astype(np.float32)
        blocks.append((rows, columns, part, inverse))

    duals = np.zeros((len(labels), classes), np.float32)
    for _ in range(PASSES):
        for block in random.permutation(len(blocks)):
            rows, columns, part, inverse = blocks[block]
            vectors, weights = dense[rows], by_sparse[columns]
            scores = vectors @ by_dense + part @ weights
            # The right class should score 1 or more, and each other 0 or less.
            own = labels[rows, None] == np.arange(classes)
            misses = np.where(own, np.maximum(1 - scores, 0), np.minimum(-scores, 0))
            step = inverse @ (misses - duals[rows] / costs[rows, None]).astype(np.float32)
            duals[rows] += step
            by_dense += vectors.T @ step
            by_sparse[columns] = weights + part.T @ step
    return Linear(by_dense, by_sparse)
