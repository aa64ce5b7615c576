import numpy as np

table = np.loadtxt("lessons/data/diabetes.csv", delimiter=",", skiprows=1)
table -= table.mean(axis=0)
X, y = table[:, :-1] / np.linalg.norm(table[:, :-1], axis=0), table[:, -1]

penalty, rate = 200, 1 / (2 * np.linalg.norm(X, 2) ** 2)
b = np.zeros(10)
for _ in range(2000):
    z = b - rate * 2 * X.T @ (X @ b - y)
    b = np.sign(z) * np.maximum(np.abs(z) - rate * penalty, 0)
print(b.tolist())
