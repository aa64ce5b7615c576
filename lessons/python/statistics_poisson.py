from scipy.optimize import minimize_scalar
from scipy.stats import poisson

counts = [3, 5, 4, 2, 6, 4, 3, 5, 4, 4]


def loss(mean):
    return -poisson.logpmf(counts, mean).sum()


print(minimize_scalar(loss, bounds=(0.1, 20)).x)
