#include "inference/langevin.hpp"

#include "formula/properties.hpp"

namespace optlab {
namespace {

Exprs moved(RowRecorder& row, Exprs x, const Exprs& gradient, double rate) {
  const Exprs z = row.normals(static_cast<int>(x.size()));
  for (std::size_t k = 0; k < x.size(); ++k) x[k] = langevinMove(x[k], gradient[k], z[k], rate);
  return x;
}

}  // namespace

Scheme langevin(const Potential& potential, double rate) {
  Scheme scheme(potential.dimension);
  const Probe probe(scheme, potential, scheme.x);
  if (probe.hasData()) scheme.clock = scheme.take(1)[0];

  probe.sumData(scheme.step);
  RowRecorder row(scheme);
  const Exprs x = row.get(scheme.x);
  row.set(scheme.x, probe.allowed(row, x, moved(row, x, probe.read(row).gradient, rate)));
  scheme.step.emplace_back(row.finish());
  return scheme;
}

/// A step judges the proposal that is waiting, and makes the next. The first is the start itself.
Scheme mala(const Potential& potential, double rate) {
  Scheme scheme(potential.dimension);
  scheme.tallies = scheme.take(1);
  const int value = scheme.take(1)[0];
  const Columns gradient = scheme.take(potential.dimension);
  const Columns proposal = scheme.take(potential.dimension);
  const Probe probe(scheme, potential, proposal, true);
  if (probe.hasData()) scheme.clock = scheme.take(1)[0];

  RowRecorder start(scheme);
  start.set(proposal, start.get(scheme.x));
  scheme.prepare.emplace_back(start.finish());
  for (const bool isFirst : {true, false}) {
    std::vector<Stage>& stages = isFirst ? scheme.prepare : scheme.step;
    probe.sumData(stages);
    RowRecorder row(scheme);
    const Site<Expr> here{row.get(scheme.x), row[value], row.get(gradient)};
    const auto [thereValue, thereGradient] = probe.read(row);
    const Site<Expr> there{row.get(proposal), thereValue, thereGradient};
    const int dimension = potential.dimension;
    const Exprs z = row.normals(dimension);
    // For two normals, (a² + b²)/2 is distributed as −log of a uniform.
    const Exprs pair = row.normals(2);
    const Expr ratio = logAcceptance(here, there, rate);
    const Expr isLucky = record(Op::Less, -0.5 * (square(pair[0]) + square(pair[1])), ratio);
    const Expr accepts = isFirst ? row.graph().constant(1)
                                 : isLucky * record(Op::Within, ratio, 3e38) * insideDomain(there.value);

    row[value] = select(accepts, there.value, here.value);
    if (!isFirst) row[scheme.tallies[0]] = row[scheme.tallies[0]] + accepts;
    for (int k = 0; k < dimension; ++k) {
      row[scheme.x[k]] = select(accepts, there.x[k], here.x[k]);
      row[gradient[k]] = select(accepts, there.gradient[k], here.gradient[k]);
      row[proposal[k]] = langevinMove(row[scheme.x[k]], row[gradient[k]], z[k], rate);
    }
    stages.emplace_back(row.finish());
  }
  return scheme;
}

}  // namespace optlab
