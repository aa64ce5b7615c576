import numpy as np
from scipy.linalg import lstsq

x = np.linspace(-np.pi, np.pi, 100)
X = np.vander(x, 4, increasing=True)  # the columns 1, x, x², x³
b, *_ = lstsq(X, np.sin(x))
print(b.tolist())
