#pragma once

#include <functional>
#include <vector>

#include <dtc/result.hpp>

namespace dtc::cli::rig {

/// Scaled so that a change of 1 is a large one.
struct Unknown {
  double start = 0;
  double low = 0;
  double high = 0;
};

/// Gives the same number of residuals for any values of the unknowns.
using Residuals = std::function<Result<std::vector<double>>(const std::vector<double>&)>;

/// The values within their bounds that give the least sum of squares near the start, by Levenberg and
/// Marquardt's method. Slopes are taken over `nudge`, which must exceed the noise in the residuals.
Result<std::vector<double>> least_squares(const std::vector<Unknown>& unknowns, const Residuals& residuals,
                                          double nudge);

}  // namespace dtc::cli::rig
