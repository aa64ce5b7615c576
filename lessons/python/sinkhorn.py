import numpy as np
from scipy.special import logsumexp

p = np.array([0.45, 0.3, 0.15, 0.1])
q = np.array([0.1, 0.2, 0.3, 0.4])
C = np.subtract.outer(np.arange(4), np.arange(4)) ** 2
epsilon = 1

g = np.zeros(4)
for _ in range(200):
    f = np.log(p) - logsumexp(g - C / epsilon, axis=1)
    g = np.log(q) - logsumexp(f[:, None] - C / epsilon, axis=0)
T = np.exp(f[:, None] + g - C / epsilon)
print(np.sum(T * C))
