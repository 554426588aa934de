#include "adapters/cli/picture/render.hpp"

#include <limits>

#include "adapters/cli/picture/parallel.hpp"
#include "adapters/cli/picture/scan.hpp"

namespace dtc::cli {
namespace {

constexpr int samples = 3;  // Along each side of a pixel. Those on one facet are shaded together.
constexpr int band_rows = 12;
constexpr std::uint32_t no_facet = std::numeric_limits<std::uint32_t>::max();

/// Calls `take` with the facet's part in front of the eye, as triangles of (column, row, 1 / depth) in
/// samples.
void project(const Model& model, const Facet& facet, const Camera& camera, const auto& take) {
  constexpr double nearest = 0.2;  // m
  std::array<Vec3, 4> outline;
  std::size_t count = 0;
  const auto add = [&](const Vec3& p) {
    const double scale = samples * camera.focal_length() / p.z;
    outline.at(count++) = {samples * camera.width / 2.0 + p.x * scale,
                           samples * camera.height / 2.0 - p.y * scale, 1 / p.z};
  };
  Vec3 from = camera.seen(model.points[facet.corners[2]].position);
  for (const std::uint32_t corner : facet.corners) {
    const Vec3 to = camera.seen(model.points[corner].position);
    if ((from.z < nearest) != (to.z < nearest)) add(mix(from, to, (nearest - from.z) / (to.z - from.z)));
    if (to.z >= nearest) add(to);
    from = to;
  }
  for (std::size_t i = 2; i < count; ++i) take(std::array{outline[0], outline.at(i - 1), outline.at(i)});
}

/// The facets that reach into each band of rows.
std::vector<std::vector<std::uint32_t>> sort_into_bands(const Model& model, const Camera& camera) {
  const int bands = (camera.height + band_rows - 1) / band_rows;
  std::vector<std::vector<std::uint32_t>> sorted(bands);
  for (std::uint32_t index = 0; index < model.facets.size(); ++index) {
    Box2 box = nowhere;
    project(model, model.facets[index], camera, [&](const std::array<Vec3, 3>& corners) {
      for (const Vec3& corner : corners) box = joined(box, plan(corner) * (1.0 / samples));
    });
    if (!overlap(box, {{0, 0}, camera.size()})) continue;
    const auto band = [&](double y) { return static_cast<int>(std::clamp(y / band_rows, 0.0, bands - 1.0)); };
    for (int i = band(box.min.y); i <= band(box.max.y); ++i) sorted[i].push_back(index);
  }
  return sorted;
}

/// The samples of one pixel that see one facet.
struct Fragment {
  int column = 0;
  std::uint32_t facet = no_facet;
  int count = 0;
  Vec2 sum;  ///< Of their places, in pixels.
};

/// The nearest facet at each sample of a band.
class Band {
 public:
  Band(int index, std::span<const std::uint32_t> facets, const Model& model, const Camera& camera)
      : rows_{samples * camera.width, samples * band_rows * index, samples * band_rows * (index + 1)},
        nearest_(static_cast<std::size_t>(rows_.width) * samples * band_rows, no_facet) {
    std::vector<float> nearness(nearest_.size());
    for (const std::uint32_t facet : facets) {
      project(model, model.facets[facet], camera, [&](const std::array<Vec3, 3>& corners) {
        scan(corners, rows_, [&](int column, int row, double z) {
          const std::size_t sample = index_of(column, row);
          if (z <= nearness[sample]) return;
          nearness[sample] = static_cast<float>(z);
          nearest_[sample] = facet;
        });
      });
    }
  }

  /// For a row of pixels.
  std::vector<Fragment> fragments(int row) const {
    std::vector<Fragment> found;
    for (int column = 0; column < rows_.width / samples; ++column) {
      const auto first = static_cast<std::ptrdiff_t>(found.size());
      for (int sample = 0; sample < samples * samples; ++sample) {
        const int x = samples * column + sample % samples;
        const int y = samples * row + sample / samples;
        const std::uint32_t facet = nearest_[index_of(x, y)];
        const auto known = std::ranges::find(found.begin() + first, found.end(), facet, &Fragment::facet);
        Fragment& fragment = known == found.end() ? found.emplace_back(Fragment{column, facet}) : *known;
        ++fragment.count;
        fragment.sum = fragment.sum + Vec2{x + 0.5, y + 0.5} * (1.0 / samples);
      }
    }
    return found;
  }

 private:
  std::size_t index_of(int column, int row) const {
    return static_cast<std::size_t>(row - rows_.top) * rows_.width + column;
  }

  Rows rows_;
  std::vector<std::uint32_t> nearest_;
};

/// Rolls off the highlights, and encodes for a screen.
std::uint8_t developed(double light) {
  const double exposed = 1 - std::exp(-1.35 * light * (1 + 0.35 * light));
  return exposed > 0 ? static_cast<std::uint8_t>(std::lround(255 * std::pow(exposed, 1 / 2.0))) : 0;
}

Status shade_row(const Stage& stage, int row, std::span<const Fragment> fragments,
                 std::span<std::uint8_t> rgb, std::span<float> depths) {
  std::vector<Glimpse> glimpses;
  std::vector<Hit> hits;
  std::vector<Vec2> places;
  std::vector<Spot> grounds;
  for (const Fragment& fragment : fragments) {
    const Vec3 ray = stage.camera.ray(fragment.sum * (1.0 / fragment.count));
    if (fragment.facet == no_facet) {
      glimpses.push_back({fragment.column, fragment.count, stage.illumination.sky(normalized(ray))});
    } else {
      hits.push_back(hit_on(stage.model, stage.model.facets[fragment.facet], stage.camera, ray));
      // Two looks at the soil, a quarter of a pixel up and down, smooth the edge of a distant road.
      const Hit& hit = hits.back();
      if (stage.snowy && is_ground(*hit.facet)) grounds.push_back(hit.spot);
      const Vec3 along =
          stage.camera.up - ray * (dot(hit.flat_normal, stage.camera.up) / dot(hit.flat_normal, ray));
      const double depth = stage.camera.seen(hit.spot.place).z;
      depths[fragment.column] = std::min(depths[fragment.column], static_cast<float>(depth));
      const Vec2 shift = plan(along) * (depth / stage.camera.focal_length() / 4);
      places.insert(places.end(), {plan(hit.spot.place) + shift, plan(hit.spot.place) - shift});
    }
  }
  std::vector<SoilProfile> profiles(places.size());
  if (Status status = stage.profiles(places, profiles); !status) return status;
  const Result<std::vector<SnowSpot>> snows =
      stage.snowy ? read_snow(*stage.snowy, grounds) : std::vector<SnowSpot>();
  if (!snows) return snows.status();
  auto next_snow = snows->begin();
  std::size_t next = 0;
  for (const Fragment& fragment : fragments) {
    if (fragment.facet == no_facet) continue;
    const auto cover = [&](std::size_t i) {
      return stage.markings.cover(places[i], profiles[i].strata[0].soil);
    };
    const Cover above = cover(2 * next);
    const Cover below = cover(2 * next + 1);
    const SnowSpot snow = stage.snowy && is_ground(*hits[next].facet) ? *next_snow++ : SnowSpot{};
    Vec3 seen = stage.lighting.light_from(hits[next], above, snow);
    if (below != above) seen = mix(seen, stage.lighting.light_from(hits[next], below, snow), 0.5);
    glimpses.push_back(
        {fragment.column, fragment.count, seen, hits[next].spot.place, is_ground(*hits[next].facet)});
    ++next;
  }
  if (Status covered = stage.sea.cover(row, glimpses, depths); !covered) return covered;
  std::vector<Vec3> light(stage.camera.width);
  for (const Glimpse& each : glimpses) light[each.column] = light[each.column] + each.light * each.count;
  for (Vec3& sum : light) sum = sum * (1.0 / (samples * samples));
  stage.sprites.draw_row(row, light, depths);
  auto byte = rgb.begin();
  for (const Vec3& mean : light) {
    for (const double channel : {mean.x, mean.y, mean.z}) *byte++ = developed(channel * stage.gain);
  }
  return {};
}

}  // namespace

Result<Picture> render(const Stage& stage) {
  const Camera& camera = stage.camera;
  const std::size_t row_bytes = std::size_t{3} * camera.width;
  Picture picture{
      camera.width, camera.height, std::vector<std::uint8_t>(row_bytes * camera.height),
      std::vector(static_cast<std::size_t>(camera.width) * camera.height, static_cast<float>(infinity))};
  const std::vector<std::vector<std::uint32_t>> sorted = sort_into_bands(stage.model, stage.camera);
  std::vector<Status> statuses(sorted.size());
  in_parallel(sorted.size(), [&](std::size_t i) {
    const int index = static_cast<int>(i);
    const Band band(index, sorted[i], stage.model, stage.camera);
    const int end = std::min((index + 1) * band_rows, camera.height);
    for (int row = index * band_rows; row < end && statuses[i]; ++row) {
      statuses[i] = shade_row(
          stage, row, band.fragments(row), std::span(picture.rgb).subspan(row * row_bytes, row_bytes),
          std::span(picture.depths).subspan(static_cast<std::size_t>(row) * camera.width));
    }
  });
  for (const Status& status : statuses) {
    if (!status) return status.error();
  }
  return picture;
}

}  // namespace dtc::cli
