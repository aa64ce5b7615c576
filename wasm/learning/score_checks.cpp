// What a learned score and its samples are compared with.
#include "learning/score_model.hpp"

namespace optlab {

Placing ScoreModel::placing() const {
  const Matrix points = particles();
  Matrix found(points.rows(), 2);
  Vector squares(data_.rows());
  for (Index i = 0; i < points.rows(); ++i) {
    squares.setZero();
    for (Index j = 0; j < data_.cols(); ++j)
      squares.array() += (data_.col(j).array() - points(i, j)).square();
    Index row = 0;
    found(i, 1) = std::sqrt(squares.minCoeff(&row));
    found(i, 0) = static_cast<double>(row);
  }
  Vector distances = found.col(1).unaryExpr([](double each) { return std::isnan(each) ? HUGE_VAL : each; });
  std::ranges::sort(distances);
  const Index count = distances.size();
  return {points, found, (distances[(count - 1) / 2] + distances[count / 2]) / 2,
          static_cast<int>((distances.array() >= 1e3).count())};
}

/// The noised data are a mixture of normals. Its score points to the mean of the data, each weighed by how
/// well it explains the point.
Matrix exactScores(const Matrix& data, const Matrix& points, double sigma) {
  Matrix scores(points.rows(), data.cols() + 1);
  for (Index i = 0; i < points.rows(); ++i) {
    const Matrix towards = data.rowwise() - points.row(i);
    const Vector exponents = towards.rowwise().squaredNorm() / (-2 * sigma * sigma);
    const Vector weights = (exponents.array() - exponents.maxCoeff()).exp();
    scores.row(i) << weights.transpose() * towards / (weights.sum() * sigma * sigma),
        exponents.maxCoeff() + std::log(weights.sum());
  }
  auto densities = scores.rightCols<1>().array();
  densities = (densities - densities.maxCoeff()).exp();
  return scores;
}

double relativeScoreError(const Matrix& learned, const Matrix& exact) {
  const Vector densities = exact.rightCols<1>();
  const Matrix truth = exact.leftCols(learned.cols());
  return densities.dot((learned - truth).rowwise().squaredNorm()) /
         densities.dot(truth.rowwise().squaredNorm());
}

}  // namespace optlab
