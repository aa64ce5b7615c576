import numpy as np

R = np.array([[5, 4, 0, 1], [4, 0, 1, 2], [1, 2, 0, 5], [0, 1, 5, 4]])
known = np.argwhere(R > 0)
rng = np.random.default_rng(0)
P, Q = 0.1 * rng.normal(size=(2, 4, 2))
rate, penalty = 0.003, 0.2

for epoch in range(3000):
    for u, i in rng.permutation(known):
        p, q = P[u].copy(), Q[i].copy()
        e = R[u, i] - p @ q
        P[u] += 2 * rate * (e * q - penalty * p)
        Q[i] += 2 * rate * (e * p - penalty * q)

errors = (R - P @ Q.T)[R > 0]
print(f"about {np.sqrt(np.mean(errors**2)):.2f}")
