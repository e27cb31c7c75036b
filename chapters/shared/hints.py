"""Hints that the exercises of several chapters share."""

from course_lib.language import Text

ROWS_AS_VECTORS = Text(
    "You took rows of the eigenvector matrix. The eigenvectors are its columns: `V[:, j]`.",
    "你取的是特征向量矩阵的行。特征向量是它的各列：`V[:, j]`。",
)
NOT_SORTED = Text(
    "`np.linalg.eig` does not sort its results. "
    "Sort them, or use `np.linalg.eigh` for a symmetric matrix.",
    "`np.linalg.eig` 的结果没有排序。请自己排序，或者对对称矩阵改用 `np.linalg.eigh`。",
)
STAR_FOR_AT = Text(
    "`*` multiplies entry by entry. A matrix product is written `@`.",
    "`*` 是逐元素相乘，矩阵乘法要用 `@`。",
)
DIVIDED_BY_N_MINUS_1 = Text(
    "You divided by $n - 1$, as `np.cov` and scikit-learn do. This question divides by $n$.",
    "你除以的是 $n - 1$（`np.cov` 和 scikit-learn 的做法）。本题要求除以 $n$。",
)
NO_GRAND_MEAN = Text(
    "Taking off the row and the column means removes the grand mean twice. Add it back once.",
    "减去行均值和列均值时，总均值被减了两次，要加回一次。",
)
