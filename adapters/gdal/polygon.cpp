#include "adapters/gdal/polygon.hpp"

#include "services/base/vector_math.hpp"

namespace dtc::gdal {

Polygon::Polygon(const std::vector<std::vector<Vec2>>& rings) : bounds_(nowhere) {
  std::vector<Edge> edges;
  double climb = 0;
  for (const std::vector<Vec2>& ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec2 a = ring[i];
      const Vec2 b = ring[(i + 1) % ring.size()];
      bounds_ = joined(bounds_, a);
      if (a.y != b.y) edges.push_back(a.y < b.y ? Edge{a, b} : Edge{b, a});
      climb += std::abs(b.y - a.y);
    }
  }
  if (edges.empty()) return;
  // Bands four times as high as the mean edge, so that few edges are in more than one.
  bands_.resize(1 + static_cast<std::size_t>((bounds_.max.y - bounds_.min.y) / climb *
                                             static_cast<double>(edges.size()) / 4));
  for (const Edge& edge : edges) {
    for (std::size_t band = band_of(edge.low.y); band <= band_of(edge.high.y); ++band)
      bands_[band].push_back(edge);
  }
}

std::size_t Polygon::band_of(double y) const {
  const double share = (y - bounds_.min.y) / (bounds_.max.y - bounds_.min.y);
  return std::min(static_cast<std::size_t>(share * static_cast<double>(bands_.size())), bands_.size() - 1);
}

bool Polygon::contains(Vec2 place) const {
  if (empty() || !overlap(bounds_, {place, place})) return false;
  // Counts the edges that a ray to the east crosses.
  bool inside = false;
  for (const auto& [low, high] : bands_[band_of(place.y)]) {
    if (low.y <= place.y && place.y < high.y && cross(high - low, place - low) > 0) inside = !inside;
  }
  return inside;
}

}  // namespace dtc::gdal
