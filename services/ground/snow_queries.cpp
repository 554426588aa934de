#include "services/ground/snow_queries.hpp"

#include "services/ground/queries.hpp"
#include "services/ground/under_ice.hpp"

namespace dtc {
namespace {

constexpr std::size_t batch = 64;

SnowSample sample_at(Ground::Reader& reader, const Grid& grid, Vec2 at, double base, const SnowLayer& layer,
                     std::uint32_t turnover) {
  const Fall fall = Fall::of(layer);
  const auto between = [&](const auto& value) {
    return bilinear(grid, at, [&](PostIndex index) { return value(reader(index)); });
  };
  const auto left_of = [&](std::int16_t Post::* field, std::int32_t all) {
    return between([&](const Post& post) -> double {
      if (post.snow_mass == ice_hole) return is_hole(post, fall, turnover) ? -all : 0;
      return post.*field == 0 ? 0 : post.*field * lasting(post, turnover);
    });
  };
  const double more = left_of(&Post::snow_mass, fall.mass);
  const double depth = fall.depth_with(left_of(&Post::snow_height, fall.depth), more) * snow_unit;
  const double soil =
      between([&](const Post& post) { return post.height + hollow_under_ice(post, fall, turnover); }) *
      height_unit;
  const double floor = base + (layer.ice > 0 ? layer.ice_rise : 0);
  SnowSample sample{Presence::ground,
                    floor + soil + depth,
                    floor + fall.depth * snow_unit,
                    depth,
                    fall.depth * snow_unit,
                    fall.mass_with(more) * mass_unit};
  constexpr double trace = 1e-9;  // m that rounding leaves where all the snow is gone.
  if (depth > trace) {
    const bool untouched = depth == sample.original_depth && more == 0;
    sample.density = untouched ? layer.density : std::clamp(sample.mass / depth, layer.density, hardest_snow);
    sample.compaction =
        std::min((sample.density - layer.density) / std::max(packed_snow - layer.density, 50.0), 1.0);
  }
  if (layer.ice > 0 && !is_hole(reader(nearest_post(grid, at)), fall, turnover)) {
    sample.ice = layer.ice;
    sample.ice_load = layer.ice_load;
    sample.ice_rise = layer.ice_rise;
  }
  return sample;
}

}  // namespace

Status query_snow(const Ground& ground, std::span<const Vec2> at, std::span<SnowSample> samples) {
  if (Status status = check_places(at, samples.size()); !status) return status;
  std::ranges::fill(samples, SnowSample{});
  const SnowField field = ground.snow().field();
  std::array<double, batch> bases{};
  std::array<SnowLayer, batch> layers;
  for (std::size_t first = 0; first < at.size(); first += batch) {
    const std::span places = at.subspan(first, std::min(batch, at.size() - first));
    const Status surface = ground.base().heights(places, std::span(bases).first(places.size()));
    const Status snow = field.layers(places, std::span(layers).first(places.size()));
    for (const Status* status : {&surface, &snow}) {
      if (!*status && !status->is(ErrorCode::pending)) return *status;
    }
    Ground::Reader reader(ground);
    for (std::size_t i = 0; i < places.size(); ++i) {
      if (snow && !std::isnan(bases[i])) {
        samples[first + i] = sample_at(reader, ground.grid(), places[i], bases[i], layers[i], field.turnover);
      } else if (!snow || !surface) {
        samples[first + i].presence = Presence::pending;
      }
    }
    if (reader.status()) continue;
    std::ranges::fill(samples, SnowSample{});
    return reader.status();
  }
  return {};
}

Status query_visible_changes(const Ground& ground, const PostBox& posts, std::span<std::int32_t> changes) {
  std::ranges::fill(changes, 0);
  const SnowField field = ground.snow().field();
  std::vector<std::pair<std::size_t, Post>> marked;
  std::vector<Vec2> places;
  Status status = ground.read(posts, [&](const PostBox& part, const TilePosts& tile) {
    for_each_post(part, [&](PostIndex index) {
      const Post& post = tile[slot_of(index)];
      changes[offset_in(posts, index)] = post.height;
      if (!field.supply || (post.height >= 0 && (!marks_snow(post) || lasting(post, field.turnover) == 0)))
        return;
      marked.emplace_back(offset_in(posts, index), post);
      places.push_back(place_of(ground.grid(), index));
    });
  });
  std::vector<SnowLayer> layers(places.size());
  if (status && !places.empty()) status = field.layers(places, layers);
  for (std::size_t i = 0; status && i < marked.size(); ++i) {
    const SnowColumn column(marked[i].second, Fall::of(layers[i]), field.turnover);
    changes[marked[i].first] += (column.depth() - column.fall().depth) * heights_per_snow_unit +
                                hollow_under_ice(marked[i].second, column.fall(), field.turnover);
  }
  return status;
}

}  // namespace dtc
