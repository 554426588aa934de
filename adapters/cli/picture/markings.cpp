#include "adapters/cli/picture/markings.hpp"

#include "services/base/outline.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::cli {
namespace {

constexpr std::size_t side = 256;  // cells

SoilId soil_named(std::string_view name, std::span<const Soil> soils) {
  return static_cast<SoilId>(std::ranges::find(soils, name, &Soil::name) - soils.begin());
}

}  // namespace

Markings::Markings(std::span<const Feature> features, const Box2& area, std::span<const Soil> soils)
    : area_(area),
      cell_((area.max.x - area.min.x) / side),
      pavement_(soil_named("pavement", soils)),
      gravel_(soil_named("gravel", soils)),
      legs_(side * side),
      rims_(side) {
  for (const Feature& feature : features) {
    if ((feature.kind == FeatureKind::road || feature.kind == FeatureKind::water) && !feature.state.destroyed)
      for_each_edge(feature, [&](Vec2 from, Vec2 to) { add({from, to, &feature}); });
  }
}

std::size_t Markings::index(double metres) const {
  return static_cast<std::size_t>(std::clamp(metres / cell_, 0.0, side - 1.0));
}

void Markings::add(const Edge& edge) {
  const bool rim = edge.feature->form == FeatureForm::area;
  const double reach = rim ? 0 : edge.feature->width / 2 + verge;
  const Box2 box = padded(joined(around(edge.from - area_.min, 0), edge.to - area_.min), reach);
  for (std::size_t row = index(box.min.y); row <= index(box.max.y); ++row) {
    if (rim) rims_[row].push_back(edge);
    for (std::size_t column = index(box.min.x); !rim && column <= index(box.max.x); ++column) {
      const Vec2 middle =
          area_.min + Vec2{static_cast<double>(column) + 0.5, static_cast<double>(row) + 0.5} * cell_;
      if (distance({edge.from, edge.to}, middle) <= reach + cell_) legs_[row * side + column].push_back(edge);
    }
  }
}

const Feature* Markings::marking_at(Vec2 at, double margin) const {
  if (!overlap(area_, {at, at})) return nullptr;
  const Feature* found = nullptr;
  const auto offer = [&](const Feature* feature) {
    if (!found ||
        (feature->kind == FeatureKind::road && (found->kind != FeatureKind::road || feature->paved)))
      found = feature;
  };
  const std::size_t row = index(at.y - area_.min.y);
  for (const auto& [from, to, feature] : legs_[row * side + index(at.x - area_.min.x)]) {
    if (distance({from, to}, at) <= feature->width / 2 + margin) offer(feature);
  }
  const std::vector<Edge>& rims = rims_[row];
  bool inside = false;
  for (std::size_t i = 0; i < rims.size(); ++i) {
    inside = inside != crosses_east({rims[i].from, rims[i].to}, at);
    if (i + 1 < rims.size() && rims[i + 1].feature == rims[i].feature) continue;
    if (inside) offer(rims[i].feature);
    inside = false;
  }
  return found;
}

Cover Markings::cover(Vec2 at, SoilId topsoil) const {
  const Feature* feature = marking_at(at, 0);
  if (!feature) return {topsoil};
  if (feature->kind == FeatureKind::water) return {topsoil, feature->depth};
  return {feature->paved ? pavement_ : gravel_};
}

}  // namespace dtc::cli
