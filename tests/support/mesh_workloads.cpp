#include "tests/support/mesh_workloads.hpp"

#include "tests/support/databases.hpp"
#include "tests/support/meshers.hpp"

namespace dtc::test {
namespace {

constexpr PostBox plot_posts{{0, 0}, {160, 160}};

}  // namespace

double crater(double x, double y) {
  const double r = std::hypot(x - 8, y - 8);
  return r < 3 ? -1.5 + 1.8 * square(r / 3) : 0.3 * std::exp(-square((r - 3) / 0.8));
}

double ruts(double x, double y) {
  const double r = length(Vec2{x, y});
  const double d = std::min(std::abs(r - 11), std::abs(r - 13));
  return -0.12 * std::clamp((0.25 - d) / 0.1, 0.0, 1.0);
}

HeightFunction ruts_until(int step) {
  const double angle = radians(90.0 * step / rut_steps) + 1e-9;
  const Vec2 front{std::cos(angle), std::sin(angle)};
  return [front](double x, double y) { return cross(front, {x, y}) <= 0 ? ruts(x, y) : 0; };
}

Plot::Plot(Ig ig)
    : ig_(lattice({0, 0}, 16, 1, 1, flat)),
      apply_(ig == Ig::draws ? ig_.apply() : ApplyDelta([](const Delta& /*delta*/) {})),
      triangulate_(default_mesher()) {}

void Plot::lay(const HeightFunction& change) {
  sculpt(*ground_, plot_posts, change);
  changes_ = ground_->publish();
}

PickUp Plot::mesh() {
  if (!view_) {
    view_.emplace(*ground_, ViewSettings{}, triangulate_);
    view_->set(ig_.supply());
    view_->set(apply_);
    changes_ = {};  // A new view catches up by itself.
  }
  sure(view_->notify(std::exchange(changes_, {}), now_));
  return sure(view_->pick_up({}));
}

PickUp Plot::rest() {
  now_ += 2 * Budgets{}.idle_time;
  return mesh();
}

double Plot::error() const {
  if (const std::string faults = ig_.faults(); !faults.empty()) throw std::logic_error(faults);
  return ig_.error(*ground_, plot_posts);
}

RutGrowth grow_ruts() {
  RutGrowth growth;
  Plot plot(Plot::Ig::draws);
  for (int step = 1; step <= rut_steps; ++step) {
    Plot fresh(Plot::Ig::draws);
    for (Plot* each : {&plot, &fresh}) {
      each->lay(ruts_until(step));
      each->mesh();
    }
    growth.live = plot.triangles();
    growth.most = std::max(growth.most, growth.live);
    growth.worst_ratio = std::max(growth.worst_ratio,
                                  static_cast<double>(growth.live) / static_cast<double>(fresh.triangles()));
    growth.error = std::max(growth.error, plot.error());
  }
  plot.rest();
  growth.idle = plot.triangles();
  growth.error = std::max(growth.error, plot.error());
  return growth;
}

}  // namespace dtc::test
