// Rows of parameters, kind, whether the optimum is provably global, and the solution, worked by hand.
const doubling = "t (s),lambda\n0,3\n1,6\n2,12\n3,24\n";
const hostile = `NAME\nROWS\n N c\n L r\nCOLUMNS\n ");exit(3)#\\ c -1 r 2\nRHS\n b r 4\nENDATA\n`;

export const PROBLEMS = [
  [{ model: "max 300a + 500b + 7; 3a + 4b <= 1800; b <= 350" }, "lp", true, [400 / 3, 350]],
  [{ model: "min x - y; -2 <= x <= 3; 1 <= y <= 5" }, "lp", true, [-2, 5]],
  [{ model: hostile }, "lp", true, [2]],
  [{ model: "max 5x + 8y; x + y <= 6; 5x + 9y <= 45; int x, y" }, "milp", true, [0, 5]],
  [{ model: "minimize x² + 2y²\nsubject to\n  sum: x + y = 3  # both free" }, "qp", true, [2, 1]],
  [{ model: "max xy s.t. x + 2y <= 8; x, y >= 0" }, "qp", false, [4, 2]],
  [{ model: "f(x, y) = (x + 1)^2 + (y - x)^2" }, "smooth", true, [-1, -1]],
  [{ model: "min 100(x2 - x1^2)^2 + (1 - x1)^2" }, "smooth", false, [1, 1]],
  [{ model: "max 6log(p) + 4ln(1 - p)" }, "smooth", true, [0.6]],
  [{ model: "min e^in + e^(-in) + (sigmoid(np) - 1/4)^2" }, "smooth", false, [0, -Math.log(3)]],
  [{ model: "min (x^2 - 1)^2 + (x + 1)^2/10" }, "smooth", false, [-1]],
  [{ model: "min (x - 2)^2 + (y - 1)^2; x^2 <= y; x + y <= 2" }, "constrained", true, [1, 1]],
  [{ model: "min x^2 + 4xh; x^2h = 32; x >= 0" }, "constrained", false, [2, 4]],
  [{ model: "max lwh; l + w + h = 12; l, w, h >= 0" }, "constrained", false, [4, 4, 4]],
  [{ model: "min xy + yz + xz; xyz = 8; x, y, z >= 0" }, "constrained", false, [2, 2, 2]],
  [{ model: "min x^2 + y^2 where x + y = 1 and x >= 0.8" }, "qp", true, [0.8, 0.2]],
  [{ model: "min x^2 + y^2\nx + y >= 2 (2)" }, "qp", true, [1, 1]],
  [{ model: "y = ae^(bx)", table: doubling }, "curve-fit", false, [3, Math.LN2]],
  [{ model: "log(y) ~ a + b*t (s)", table: doubling }, "curve-fit", true, [Math.log(3), Math.LN2]],
  [{ model: "min exp(x); x >= -30" }, "constrained", true, [-30]],
  [{ model: "min exp(x) + 5; x >= -100" }, "constrained", true, [-100]],
  [{ model: "min exp(x) + (y - 1)^2; x >= -40" }, "constrained", true, [-40, 1]],
  [{ model: "min exp(x) + exp(-x - 80); x <= 1" }, "constrained", true, [-40]],
  [{ model: "min exp(x + y); x - y = 1; x >= -50" }, "constrained", true, [-50, -51]],
  [{ model: "min x + y; x^2 + y^2 = 2" }, "constrained", false, [-1, -1]],
  [{ model: "max log(food) + 2log(rent); food + rent <= 9" }, "constrained", true, [3, 6]],
  [{ model: "lambda ~ a exp(b t_s)", table: doubling }, "curve-fit", false, [3, Math.LN2]],
  [{ model: "log(y) ~ a + bx", table: doubling }, "curve-fit", true, [Math.log(3), Math.LN2]],
];
