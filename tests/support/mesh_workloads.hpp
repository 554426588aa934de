#pragma once

// The scenes of the meshing benchmarks, which tests share.

#include <optional>

#include "services/visualization/mesh_view.hpp"
#include "tests/support/fake_ig.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {

/// The triangles that hmm (github.com/fogleman/hmm) makes of the same posts.
inline constexpr std::size_t hmm_crater_triangles = 706;
inline constexpr std::size_t hmm_ruts_triangles = 1134;

inline constexpr int rut_steps = 64;

double crater(double x, double y);
double ruts(double x, double y);
/// The ruts after so many steps of about 0.3 m.
HeightFunction ruts_until(int step);

/// 161 by 161 posts at 0.1 m, over two flat triangles, with a largest error of 0.02 m.
class Plot {
 public:
  /// Only an IG that draws can be checked. The other takes each delta and does nothing.
  enum class Ig : std::uint8_t { draws, ignores };

  explicit Plot(Ig ig);

  /// Sets and publishes the posts. The view hears nothing yet.
  void lay(const HeightFunction& change);
  /// Notifies the view, which the first call makes, and picks up.
  PickUp mesh();
  /// The same, after the idle time.
  PickUp rest();

  std::size_t triangles() const { return ig_.drawn().size(); }
  /// Measured on what the IG draws. Throws if that is not a whole mesh.
  double error() const;

 private:
  std::unique_ptr<Ground> ground_ = bare_ground();
  FakeIg ig_;
  ApplyDelta apply_;
  Triangulate triangulate_;
  std::optional<MeshView> view_;
  std::span<const TileChange> changes_;
  double now_ = 0;
};

/// What the growing ruts cost in triangles. Simulated time stands still until they are laid, so no cell
/// sheds.
struct RutGrowth {
  std::size_t live = 0;    ///< After the last step.
  std::size_t most = 0;    ///< After any step.
  double worst_ratio = 0;  ///< To a new view's count for the same ground, after any step.
  std::size_t idle = 0;
  double error = 0;  ///< The largest after any pick-up.
};

RutGrowth grow_ruts();

}  // namespace dtc::test
