# %% [markdown] tags=["en"]
r"""
# 20 · Cosine similarity

A long article and its summary use the same words in similar proportions, but their vectors of word counts are far apart. The **cosine similarity** ignores length and compares only direction: $\cos\theta = x^\top y \,/\, (\lVert x\rVert \, \lVert y\rVert)$.

**Predict:** at which angle between two vectors is their cosine similarity 0?
"""

# %% [markdown] tags=["zh"]
r"""
# 20 · 余弦相似度

一篇长文和它的摘要，用词比例相近，词频向量却相距很远。**余弦相似度**（cosine similarity）不看长度，只比较方向：$\cos\theta = x^\top y \,/\, (\lVert x\rVert \, \lVert y\rVert)$。

**先猜一猜**：两个向量的夹角是多少度时，余弦相似度为 0？
"""

# %%
import numpy as np

from course_lib import check, demos, progress, quiz, setup
from course_lib.language import tr

setup(tr("en", "zh"))
demos.cosine_angle()

# %% [markdown] tags=["en"]
r"""
### {exercise cosine}

Return the cosine similarity of the vectors `x` and `y`.
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise cosine}

返回向量 `x` 与 `y` 的余弦相似度。
"""

# %%
def cosine(x, y):
    ### BEGIN SOLUTION
    return x @ y / (np.linalg.norm(x) * np.linalg.norm(y))
    ### END SOLUTION


check("20.cosine", cosine)

# %% [markdown] tags=["en", "solution"]
# Divide the inner product by both lengths.

# %% [markdown] tags=["zh", "solution"]
# 用内积除以两个向量的长度。

# %% tags=["claim"]
assert cosine(np.array([3, 4]), np.array([30, 40])) == 1

# %%
quiz("20")

# %%
progress()
