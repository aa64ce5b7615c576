from scipy.optimize import minimize

# SciPy writes an inequality as fun(p) >= 0, the reverse of ours.
walls = [
    {"type": "ineq", "fun": lambda p: p[1] - p[0] ** 2},
    {"type": "ineq", "fun": lambda p: 2 - p[0] - p[1]},
]
fit = minimize(lambda p: (p[0] - 2) ** 2 + (p[1] - 1) ** 2, [0, 0], method="SLSQP", constraints=walls, tol=1e-12)
print(fit.x.tolist())
