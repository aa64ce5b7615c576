import numpy as np
from scipy.special import expit

X = np.array([[1, -2, 1], [1, -1, -1], [1, 1, 1], [1, 0, 0], [1, 1, -1], [1, 2, 2], [1, -1, 2]])
y = np.array([0, 0, 0, 1, 1, 1, 1])

b = np.zeros(3)
for _ in range(8):
    p = expit(X @ b)
    w = p * (1 - p)
    z = X @ b + (y - p) / w
    b, *_ = np.linalg.lstsq(X * np.sqrt(w)[:, None], z * np.sqrt(w))
print(b.tolist())
