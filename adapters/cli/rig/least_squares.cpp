#include "adapters/cli/rig/least_squares.hpp"

#include <Eigen/Cholesky>
#include <algorithm>

// Eigen's own Levenberg-Marquardt takes no bounds, and a soil's cohesion or kc often ends on one.

namespace dtc::cli::rig {
namespace {

constexpr int most_iterations = 60;
constexpr double most_damping = 1e6;

struct Trial {
  std::vector<double> values;
  Eigen::VectorXd residuals;
};

Result<Trial> evaluate(const Residuals& residuals, const std::vector<double>& values) {
  const Result<std::vector<double>> found = residuals(values);
  if (!found) return found.error();
  return Trial{values, Eigen::Map<const Eigen::VectorXd>(found->data(), std::ssize(*found))};
}

/// An unknown that presses against its bound gets no slope, and so stays there.
Result<Eigen::MatrixXd> slopes(const std::vector<Unknown>& unknowns, const Residuals& residuals,
                               const Trial& at, double nudge) {
  Eigen::MatrixXd jacobian(at.residuals.size(), std::ssize(unknowns));
  for (Eigen::Index i = 0; i < jacobian.cols(); ++i) {
    std::vector<double> values = at.values;
    const double step = values[i] + nudge > unknowns[i].high ? -nudge : nudge;
    values[i] += step;
    const Result<Trial> nudged = evaluate(residuals, values);
    if (!nudged) return nudged.error();
    jacobian.col(i) = (nudged->residuals - at.residuals) / step;
    const bool falls = jacobian.col(i).dot(at.residuals) > 0;
    if (falls ? at.values[i] <= unknowns[i].low : at.values[i] >= unknowns[i].high) jacobian.col(i).setZero();
  }
  return jacobian;
}

}  // namespace

Result<std::vector<double>> least_squares(const std::vector<Unknown>& unknowns, const Residuals& residuals,
                                          double nudge) {
  std::vector<double> values(unknowns.size());
  std::ranges::transform(unknowns, values.begin(), [](const Unknown& unknown) {
    return std::clamp(unknown.start, unknown.low, unknown.high);
  });
  Result<Trial> best = evaluate(residuals, values);
  if (!best) return best.error();
  double damping = 0.01;
  for (int iteration = 0; iteration < most_iterations; ++iteration) {
    const Result<Eigen::MatrixXd> jacobian = slopes(unknowns, residuals, *best, nudge);
    if (!jacobian) return jacobian.error();
    const Eigen::MatrixXd normal = jacobian->transpose().lazyProduct(*jacobian);
    const Eigen::VectorXd gradient = jacobian->transpose().lazyProduct(best->residuals);
    const double before = best->residuals.squaredNorm();
    for (bool better = false; !better && damping < most_damping; damping *= better ? 0.1 : 10) {
      Eigen::MatrixXd damped = normal;
      damped.diagonal().array() += damping * normal.trace() + 1e-30;
      const Eigen::VectorXd step = damped.ldlt().solve(gradient);
      for (Eigen::Index i = 0; i < step.size(); ++i)
        values[i] =
            std::clamp(best->values[i] - std::clamp(step[i], -1.0, 1.0), unknowns[i].low, unknowns[i].high);
      Result<Trial> trial = evaluate(residuals, values);
      if (!trial) return trial.error();
      better = trial->residuals.squaredNorm() < before;
      if (better) best = std::move(trial);
    }
    if (best->residuals.squaredNorm() >= before * (1 - nudge / 100)) break;
  }
  return best->values;
}

}  // namespace dtc::cli::rig
