#include "services/modification/cutter_ground.hpp"

#include <numeric>

#include "services/base/gravity.hpp"
#include "services/modification/terramechanics.hpp"
#include "services/modification/tool.hpp"

namespace dtc {
namespace {

Rectangle strip_of(const Edge& edge, double from, double to, double margin = 0) {
  return {edge.frame.origin,
          edge.frame.forward,
          {{from, -edge.half_width - margin}, {to, edge.half_width + margin}}};
}

}  // namespace

CutFace read_face(const Ground& ground, const Window& window, const Edge& edge) {
  // The ground's slope is taken out, so that posts a little ahead give the depth at the edge itself.
  const double spacing = window.grid().spacing;
  const auto base_at = [&](double x) {
    return bilinear(window.grid(), edge.frame.to_world({x, 0}),
                    [&](PostIndex post) { return window[post].base(); });
  };
  const double rise = (base_at(spacing) - base_at(0)) / spacing;
  const double slope = std::isnan(rise) ? 0 : rise;

  CutFace face;
  CutFace::Strip overall;
  std::array<double, edge_strips> weights{};
  double deepest = -infinity;
  window.for_each(strip_of(edge, 0, 2 * spacing), [&](const Site& site, Vec2 at) {
    const Column column = ground.column(*site.tile, site.slot);
    const double all = site.surface() - slope * at.x - edge.height_at(at.y);
    const double loose = column.loose_height() * height_unit;
    const double weight = spacing * 1.001 - std::abs(at.x - spacing);
    const auto i =
        static_cast<std::size_t>(std::clamp(at.y / (2 * edge.half_width) + 0.5, 0.0, 0.999) * edge_strips);
    for (CutFace::Strip* strip : {&face.strips[i], &overall}) {
      strip->all += weight * std::max(all, 0.0);
      strip->bank += weight * std::max(all - loose, 0.0);
      strip->hard += weight * std::max(all - column.soft_depth() * height_unit, 0.0);
    }
    weights[i] += weight;
    if (all - loose > deepest) {
      deepest = all - loose;
      face.soil = deepest > 0
                      ? column.soil(loose + std::min(deepest, column.soft_depth() * height_unit - loose) / 2)
                      : column.soil();
    }
    face.any_ground = true;
  });
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (std::size_t i = 0; i < edge_strips && face.any_ground; ++i) {
    // A strip that is narrower than the grid takes the mean.
    const CutFace::Strip sum = weights[i] > 0 ? face.strips[i] : overall;
    const double weight = weights[i] > 0 ? weights[i] : total;
    face.strips[i] = {sum.bank / weight, sum.hard / weight, sum.all / weight};
  }
  return face;
}

Burden read_burden(const Ground& ground, const Window& window, const Edge& edge, double uncut, double reach,
                   double wedge) {
  const double spacing = window.grid().spacing;
  Spoil all;
  double on_wedge = 0;
  double wedge_posts = 0;
  window.for_each(strip_of(edge, -uncut, reach), [&](const Site& site, Vec2 at) {
    const double weight = std::clamp((wedge - at.x) / spacing + 1, 0.0, 1.0);
    wedge_posts += weight;
    const Post& post = site.post();
    if (post.loose == 0) return;
    const double above =
        (site.surface() - edge.height_at(at.y)) / (ground.soils().loose_height(post.material) * height_unit);
    const double mass = std::clamp<double>(above, 0, post.loose);
    all.add({rounded(mass), static_cast<SoilId>(post.material)});
    on_wedge += weight * mass;
  });
  return {static_cast<double>(all.mass) * kilograms(window.grid()),
          wedge_posts > 0 ? on_wedge / wedge_posts * mass_unit * gravity : 0, all.material};
}

void cut(Ground& ground, const Window& window, const Edge& edge, double behind, double climb, double deepest,
         Spoil& spoil) {
  window.for_each(strip_of(edge, -behind, 0), [&](const Site& site, Vec2 at) {
    const double excess = (site.surface() - edge.height_at(at.y) - climb * at.x) / height_unit;
    if (excess < 1 || excess * height_unit > deepest) return;
    Column column = ground.column(*site.tile, site.slot);
    spoil.add(column.dig(static_cast<std::int32_t>(rounded(std::min<double>(excess, column.soft_depth())))));
    ground.write(*site.tile, site.slot, column.post());
  });
}

void push_pile(Ground& ground, const Window& window, const Edge& edge, double height, double reach,
               double drift, Pile& pile, Spoil& spoil) {
  const double slope = repose_slope(ground, spoil);
  const double spacing = window.grid().spacing;
  // The crest runs along the face, and stops short of its ends, where the soil has nothing to lean on.
  const double crest = std::max(edge.half_width - height / 2, 0.0);
  pile.lay(
      ground, window, strip_of(edge, -2 * spacing, reach, reach), spoil, edge.height + height, [&](Vec2 at) {
        if (at.x < 0 && std::abs(at.y) < edge.half_width + 1e-6) return infinity;
        const double along = std::clamp(at.y, -crest, crest);
        return slope * (length(Vec2{at.x, at.y - along}) + 0.8 * (std::abs(drift) * crest - drift * along));
      });
}

void spill_over(Ground& ground, const Window& window, const Edge& edge, double height, double reach,
                Pile& pile, Spoil& spoil) {
  if (spoil.mass == 0) return;
  const double slope = repose_slope(ground, spoil);
  const double spacing = window.grid().spacing;
  const double landing = std::min(reach / 2, height / 2 + 2 * spacing);
  pile.lay(ground, window, strip_of(edge, -reach, -2 * spacing), spoil, infinity,
           [&](Vec2 at) { return slope * std::abs(at.x + landing); });
}

}  // namespace dtc
