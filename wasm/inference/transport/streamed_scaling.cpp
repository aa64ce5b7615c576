#include "compute/pair_rule.hpp"
#include "inference/transport/scaling.hpp"

namespace optlab {
namespace {

enum Column : std::uint8_t { X, Y, Mass, Potential, LogSum, Error, Count };

/// gⱼ − Cᵢⱼ/ε. The points have been scaled so that ε is 1.
template <bool IsSquared>
PairRule exponentRule() {
  return logSumRuleOf<2, 3>([](const auto& own, const auto& other, auto /*twoTo*/) {
    const auto squared =
        (own[0] - other[0]) * (own[0] - other[0]) + (own[1] - other[1]) * (own[1] - other[1]);
    return std::array{other[2] - (IsSquared ? squared : sqrt(squared))};
  });
}

Program balanceRule() {
  Graph graph;
  std::vector<Expr> row = graph.inputs(Count);
  row[Error] = record(Op::Abs, exp(row[Potential] + row[LogSum]) - row[Mass]);
  row[Potential] = log(row[Mass]) - row[LogSum];
  return {row, Count};
}

class StreamedScaling final : public Scaling {
 public:
  StreamedScaling(Device& device, const TransportProblem& problem, double epsilon) : device_(device) {
    const double unit = problem.isSquared ? std::sqrt(epsilon) : epsilon;
    for (const auto& [points, masses] :
         {std::tie(problem.sourcePoints, problem.sources), std::tie(problem.sinkPoints, problem.sinks)}) {
      const auto rows = static_cast<int>(points.rows());
      tables_.push_back({device.allocate(rows * Count), rows, Count});
      viewOf(tables_.back()).leftCols(points.cols()) =
          ((points.rowwise() - problem.sourcePoints.colwise().mean()) / unit).cast<float>();
      viewOf(tables_.back()).col(Mass) = masses.mass.cast<float>();
      device.upload(tables_.back().buffer);
    }
    const PairRule rule = problem.isSquared ? exponentRule<true>() : exponentRule<false>();
    std::vector<Stage> both;
    for (const int side : {0, 1}) {
      const std::vector<Stage> half{PairSum{rule, {side, {X, Y}}, {1 - side, {X, Y, Potential}}, {LogSum}},
                                    RowMap{balanceRule(), side}};
      halves_[side] = device.compile({tables_, half});
      both.append_range(half);
    }
    whole_ = device.compile({tables_, both});
  }

  void fit(int first, int count) override {
    const int early = first % 2;
    device_.run(halves_[1], early);
    device_.run(whole_, (count - early) / 2);
    device_.run(halves_[0], (count - early) % 2);
    for (const Table& table : tables_) device_.download(table.buffer);
  }

  double error() const override { return viewOf(tables_[1]).col(Error).cast<double>().sum(); }
  std::pair<Vector, Vector> potentials() const override {
    return {viewOf(tables_[0]).col(Potential).cast<double>(),
            viewOf(tables_[1]).col(Potential).cast<double>()};
  }
  bool isImmediate() const override { return false; }

 private:
  Eigen::Map<Eigen::MatrixXf> viewOf(Table table) const {
    return {device_.host(table.buffer).data(), table.rows, table.columns};
  }

  Device& device_;
  std::vector<Table> tables_;
  std::array<int, 2> halves_{};
  int whole_ = 0;
};

}  // namespace

std::unique_ptr<Scaling> streamedScaling(Device& device, const TransportProblem& problem, double epsilon) {
  return std::make_unique<StreamedScaling>(device, problem, epsilon);
}

}  // namespace optlab
