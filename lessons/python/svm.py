import numpy as np
from scipy.optimize import LinearConstraint, minimize

X = np.array([[0, 0], [2, 0], [0, 2], [3, 3]])
y = np.array([-1, 1, 1, 1])

# The unknowns are (w1, w2, b).
outside = LinearConstraint(y[:, None] * np.column_stack([X, np.ones(4)]), lb=1)
fit = minimize(
    lambda v: v[:2] @ v[:2] / 2, np.zeros(3), constraints=outside, tol=1e-12
)
print(fit.x[:2].round(9).tolist())
