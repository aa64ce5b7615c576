import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

x1 = [0, 1, 2, 3, 1, 2, 3, 0]
x2 = [0, 2, 0, 1, 1, 3, 3, 2]
y = np.array([0, 0, 0, 1, 1, 1, 1, 0])
X = np.column_stack([np.ones(len(y)), x1, x2])


def loss(b):
    z = X @ b
    return np.sum(np.logaddexp(0, z) - y * z), X.T @ (expit(z) - y)


print(minimize(loss, np.zeros(3), jac=True, tol=1e-9).x.tolist())
