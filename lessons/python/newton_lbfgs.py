from scipy.optimize import minimize, rosen, rosen_der

fit = minimize(rosen, [-1.2, 1], jac=rosen_der, method="L-BFGS-B", tol=1e-12)
print(fit.x.tolist())
