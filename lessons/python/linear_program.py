from scipy.optimize import linprog

# linprog minimises, and takes variables to be at least 0.
fit = linprog(c=[-300, -500], A_ub=[[3, 4], [0, 1], [1, 1]], b_ub=[1800, 350, 1000])
shadow_prices = -fit.ineqlin.marginals
print(fit.x.tolist())
