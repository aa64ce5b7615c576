import cvxpy as cp

x, y = cp.Variable(), cp.Variable()
constraints = [cp.square(x) <= y, x + y <= 2]
problem = cp.Problem(cp.Minimize(cp.square(x - 2) + cp.square(y - 1)), constraints)
problem.solve()
print(f"about {x.value:.4f} {y.value:.4f}")
