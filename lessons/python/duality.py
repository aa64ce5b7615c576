import numpy as np
from scipy.optimize import linprog

# The diet: minimise c.x with Ax >= b. Its dual maximises b.y with A'y <= c.
A, b, c = np.array([[4, 2], [1, 3]]), np.array([12, 8]), np.array([2, 3])
primal = linprog(c, A_ub=-A, b_ub=-b)
dual = linprog(-b, A_ub=A.T, b_ub=c)
assert np.isclose(primal.fun, -dual.fun)
print(dual.x.tolist())
