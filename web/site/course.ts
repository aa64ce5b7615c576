export interface Lesson {
  number: number;
  slug: string;
  title: string;
  /** One line for the outline. */
  blurb: string;
  part: string;
}

const OUTLINE: Record<string, [slug: string, title: string, blurb: string][]> = {
  Foundations: [
    [
      "basics",
      "Downhill, one step at a time",
      "Gradients, Hessians, gradient descent and a first least-squares fit.",
    ],
    [
      "calculus",
      "Calculus for optimization",
      "Critical points, the second-derivative test, and how computers differentiate.",
    ],
    ["matrix-calculus", "Matrix calculus", "Quadratic forms, eigenvalues and the normal equations."],
    ["statistics", "Estimation as optimization", "Maximum likelihood and least squares in one language."],
  ],
  "Constraints and structure": [
    ["linear-programming", "Linear programming", "Polytopes, the simplex method and quantile regression."],
    ["duality", "Duality", "Shadow prices and complementary slackness."],
    ["convexity", "Convexity", "The sets and functions for which a local minimum is global."],
    ["convex-models", "Convex models", "Logistic regression, the lasso and the support vector machine."],
    ["kkt", "The KKT conditions", "Lagrange multipliers for inequalities, and water-filling."],
    ["integer-programming", "Integer programming", "Branch and bound, and the best subset of features."],
    ["dynamic-programming", "Dynamic programming", "Markov decision processes and Bellman's equations."],
  ],
  Algorithms: [
    [
      "gradient-descent",
      "Gradient descent",
      "Choosing the rate, proving how fast it converges, and training networks.",
    ],
    ["momentum", "Momentum", "The heavy ball and Nesterov's look-ahead."],
    [
      "projected-stochastic-mirror",
      "Projected, mirror and stochastic descent",
      "Descent with constraints, other geometries and noise.",
    ],
    ["adaptive", "Adaptive rates", "AdaGrad, RMSProp and Adam."],
    ["newton", "Newton's method", "Curvature, line searches, BFGS and logistic regression."],
    ["variational-inference", "Variational inference", "Fitting a distribution to a posterior."],
    ["practical-guide", "A practical guide", "Which method for which problem."],
  ],
  "Modern applications": [
    ["matrix-factorization", "Matrix factorization", "Latent factors that recommend films."],
    ["optimal-transport", "Optimal transport", "Moving mass at least cost, and Sinkhorn's algorithm."],
    ["sampling", "Sampling as optimization", "Langevin dynamics and Stein variational descent."],
    ["score-matching", "Score matching", "Learning a gradient field that generates data."],
  ],
};

export const course: Lesson[] = Object.entries(OUTLINE)
  .flatMap(([part, lessons]) => lessons.map(([slug, title, blurb]) => ({ slug, title, blurb, part })))
  .map((lesson, number) => ({ ...lesson, number }));

/** index.html is spelled out so that links work from a folder with no server. */
export const pathOf = ({ slug }: Lesson) => `lessons/${slug}/index.html`;
