import numpy as np
from scipy.optimize import curve_fit

dose = np.array([0.5, 1, 2, 3, 5, 8, 12, 20, 30])
rate = np.array([1.9, 3.2, 5.3, 6.1, 7.9, 8.8, 9.9, 10.4, 11.1])


def curve(dose, half, top):
    return top * dose / (half + dose)


best, covariance = curve_fit(curve, dose, rate, p0=[1, 10], xtol=1e-14, ftol=1e-14)
print(np.sqrt(np.diag(covariance)).tolist())
