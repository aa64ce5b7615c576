import numpy as np

aggressive = [[0.85, 0.14, 0.01, 0], [0.6, 0.3, 0.09, 0.01], [0.3, 0.3, 0.3, 0.1], [0, 0, 0, 1]]
standard = [[0.98, 0.02, 0, 0], [0.3, 0.69, 0.01, 0], [0.05, 0.2, 0.74, 0.01], [0, 0, 0, 1]]
P, reward = np.array([aggressive, standard]), np.array([10, -2, -10, -50])

V, change = np.zeros(4), np.inf
while change >= 1e-4:
    Q = P @ (reward + 0.95 * V)
    change = np.abs(Q.max(axis=0) - V).max()
    V = Q.max(axis=0)
print(V.tolist())
