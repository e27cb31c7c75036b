"""Minimising a loss over a matrix A: the gradient by the chain rule, and L-BFGS."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from course_lib.methods.numerics.blocks import (
    SquaredDistances,
    one_blas_thread,
    parallel_map,
    row_blocks,
)

Loss = Callable[[NDArray], tuple[float, NDArray]]  # A → the loss and its gradient
Callback = Callable[[NDArray, int], object]
BlockSum = Callable[[slice, NDArray], tuple[float, NDArray]]


def sum_over_row_blocks(
    block_sum: BlockSum, A: NDArray, X: NDArray, groups: Sequence[slice] = (), entries: int = 2**15
) -> tuple[float, NDArray]:
    """A function f of all dᵢⱼ² = ‖Axᵢ − Axⱼ‖², and its gradient 2A Σᵢⱼ wᵢⱼ (xᵢ − xⱼ)(xᵢ − xⱼ)ᵀ.

    `block_sum` gets a few rows, all from one of the `groups` if any are given, and their dᵢⱼ². It
    returns their part of f and their wᵢⱼ = ∂f/∂dᵢⱼ². With zᵢ = Axᵢ, the gradient multiplies out to
    2 Σᵢ (Σⱼ wᵢⱼ + wⱼᵢ) zᵢxᵢᵀ − 2 Σᵢⱼ wᵢⱼ (zᵢxⱼᵀ + zⱼxᵢᵀ), whose second sum is the cross terms.
    """
    n, Z = len(X), X @ A.T
    squared_distances, ones = SquaredDistances(Z, Z, tolerance=1e-10), np.ones(n)

    def evaluate(rows: slice) -> tuple[float, NDArray, NDArray]:
        value, W = _in_small_parts(block_sum, rows, squared_distances.block(rows), entries)
        weight_sums = ones[rows] @ W  # Σⱼ wⱼᵢ
        weight_sums[rows] += W @ ones  # Σⱼ wᵢⱼ
        return value, weight_sums, _cross_terms(W, rows, A, X, Z)

    size = min(max(n * n // 4, 2**17), 2**19)  # A medium n still needs a few blocks, for threads.
    blocks = [b for g in groups or [slice(0, n)] for b in row_blocks(g.stop, n, size, g.start)]
    f, weight_sums, cross_terms = 0.0, np.zeros(n), np.zeros(A.shape)
    for value, sums, terms in parallel_map(evaluate, blocks):
        f, weight_sums, cross_terms = f + value, weight_sums + sums, cross_terms + terms
    return f, 2 * ((Z.T * weight_sums) @ X - cross_terms)


def _in_small_parts(
    block_sum: BlockSum, rows: slice, D2: NDArray, entries: int
) -> tuple[float, NDArray]:
    """`block_sum(rows, D2)` in up to four parts, because large temporary arrays are slow.

    The weights replace the squared distances in D2, part by part.
    """
    total, step = 0.0, max(len(D2) // 4, entries // D2.shape[1]) + 1
    for first in range(rows.start, rows.stop, step):
        part = D2[first - rows.start :][:step]
        value, part[:] = block_sum(slice(first, first + len(part)), part)
        total += value
    return total, D2


def _cross_terms(W: NDArray, rows: slice, A: NDArray, X: NDArray, Z: NDArray) -> NDArray:
    """Σᵢⱼ wᵢⱼ (zᵢxⱼᵀ + zⱼxᵢᵀ) for the i in `rows`, multiplied in the faster of two orders."""
    if 2 * Z.shape[1] < X.shape[1]:
        return (Z[rows].T @ W) @ X + (W @ Z).T @ X[rows]
    WX = W @ X
    return Z[rows].T @ WX + (A @ WX.T) @ X[rows]


def lbfgs(
    losses: Sequence[Loss], start: NDArray, max_iter: int, tol: float, callback: Callback
) -> tuple[NDArray, int]:
    """Minimise each loss from where the one before ended. Returns A and the steps taken in all."""
    A, n_steps = start, 0

    def flat_loss(a: NDArray, loss: Loss) -> tuple[float, NDArray]:  # scipy works on vectors.
        value, gradient = loss(a.reshape(start.shape))
        return value, gradient.ravel()

    def after_step(a: NDArray) -> None:
        nonlocal n_steps
        n_steps += 1
        callback(a.reshape(start.shape), n_steps)

    solve = partial(minimize, flat_loss, method="L-BFGS-B", jac=True, tol=tol, callback=after_step)
    with one_blas_thread():
        callback(start, 0)
        for stage, loss in enumerate(losses):
            if steps := (max_iter - n_steps) // (len(losses) - stage):
                # If A has lost rank, the gradient cannot restore it, so add a little of the start.
                if stage > 0:
                    A = A + 0.01**stage * start
                A = solve(A.ravel(), args=(loss,), options={"maxiter": steps}).x.reshape(A.shape)
    return A, n_steps
