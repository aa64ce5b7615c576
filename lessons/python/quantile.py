import numpy as np
from scipy.optimize import linprog

y = np.array([1, 3, 2, 5, 4.5, 20])
X = np.column_stack([np.ones(6), np.arange(6)])
tau, (n, d) = 0.3, X.shape

fit = linprog(
    c=[0] * d + [tau] * n + [1 - tau] * n,
    A_eq=np.hstack([X, np.eye(n), -np.eye(n)]),
    b_eq=y,
    bounds=[(None, None)] * d + [(0, None)] * (2 * n),
)
print(fit.x[:d].tolist())
