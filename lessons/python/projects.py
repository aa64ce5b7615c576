from scipy.optimize import Bounds, LinearConstraint, milp

rows = LinearConstraint([[7, 4, 3, 3], [1, 0, 0, 1], [0, 1, -1, 0]], ub=[10, 1, 0])
fit = milp(c=[-9, -5, -4, -4], constraints=rows, integrality=[1, 1, 1, 1], bounds=Bounds(0, 1))
print(-fit.fun)
