#include "adapters/cli/picture/sea_layer.hpp"

#include <limits>

#include "adapters/cli/picture/scan.hpp"
#include "services/base/curves.hpp"

namespace dtc::cli {
namespace {

using scenario::turned;

constexpr int samples = 2;  // Along each side of a pixel.
constexpr std::uint32_t no_triangle = std::numeric_limits<std::uint32_t>::max();
constexpr Vec3 sand_light{0.55, 0.45, 0.28};  // From the bed that the sea's luminance assumes, on a fine day.

/// A fan that just holds the picture.
SeaView view_for(const Camera& camera, const SeaSummary& sea) {
  // A vertex to every other pixel, up to a million of them.
  const auto columns = static_cast<std::uint32_t>(std::min(camera.width / 2, 800));
  SeaView view{.eye = camera.eye,
               .forward = camera.forward,
               .columns = columns,
               .rows = columns * 3 / 2,
               .shade = false};
  const Vec2 low = plan(camera.ray({0, camera.size().y}));
  const Vec2 ahead = plan(camera.forward);
  const double half = std::atan2(std::abs(cross(ahead, low)), dot(ahead, low)) / radians(1);
  view.field = half < 85 ? 2 * half + 2 : 360;
  const Vec3 high = camera.ray({0, 0});
  const double fall = camera.eye.z - sea.level + 2 * sea.significant_height;
  if (high.z < 0)
    view.farthest =
        std::min(view.farthest, 10 + 1.2 * fall * length(plan(high)) / -high.z + 2 * sea.significant_height);
  return view;
}

/// Paints what is finer than the mesh: ripples take some of the roughness, and foam lies in streaks.
void add_detail(WaterSample& water, Vec2 wind, double width) {
  const Vec2 along = length(wind) > 0 ? wind * (1 / length(wind)) : Vec2{1, 0};
  const Vec2 at = plan(water.position);
  // Each scale lies its own way about the wind, which hides the noise's lattice.
  constexpr std::array<Vec2, 4> scales{{{2.3, 0.1}, {0.9, -0.45}, {0.37, 0.55}, {0.15, -0.2}}};  // m, radians
  Vec2 slope;
  double lace = 0;
  double shown = 0;
  for (const auto [size, veer] : scales) {
    const Vec2 way = along * std::cos(veer) + left_of(along) * std::sin(veer);
    const scenario::Noise ripple = grain({dot(at, way), 0.5 * cross(way, at)}, size, 1.5 * width);
    slope = slope + way * ripple.slope.x + left_of(way) * (0.5 * ripple.slope.y);
    if (water.foam > 0) lace += grain(turned({0.6 * dot(at, way), cross(way, at)}), size, width).value / 2;
    shown += smoothstep(0.5, 2, size / (1.5 * width)) / 4;
  }
  const double ruffled = smoothstep(0.3, 3, length(wind));
  water.normal = normalized(water.normal - with_z(slope * (0.4 * ruffled * std::sqrt(water.roughness)), 0));
  water.roughness *= 1 - 0.7 * shown;
  water.foam = std::clamp(water.foam * (1 - 0.3 * shown + lace * (2.4 - 1.6 * water.foam)), 0.0, 1.0);
}

}  // namespace

Status SeaLayer::draw(const Sea& sea, std::function<double(Vec2)> ground) {
  ground_ = std::move(ground);
  summary_ = sea.summary();
  if (Status made = sea.mesh(view_for(camera_, summary_), mesh_); !made) return made;
  sea_ = &sea;
  const Rows all_rows{samples * camera_.width, 0, samples * camera_.height};
  projected_.reserve(mesh_.vertices.size());
  for (const SeaVertex& vertex : mesh_.vertices) {
    const Vec3 seen = camera_.seen(mesh_.origin + as_light(vertex.position));
    const double scale = samples * camera_.focal_length() / seen.z;
    projected_.push_back(seen.z < 0.2 ? Vec3{}
                                      : Vec3{all_rows.width / 2.0 + seen.x * scale,
                                             all_rows.bottom / 2.0 - seen.y * scale, 1 / seen.z});
  }
  nearest_.assign(static_cast<std::size_t>(all_rows.width) * all_rows.bottom, no_triangle);
  std::vector<float> nearness(nearest_.size());
  for (std::uint32_t i = 0; i < mesh_.indices.size(); i += 3) {
    const std::array corners{projected_[mesh_.indices[i]], projected_[mesh_.indices[i + 1]],
                             projected_[mesh_.indices[i + 2]]};
    // The triangles are small and the eye is above them, so one that reaches behind it is out of sight.
    if (std::ranges::count(corners, 0.0, &Vec3::z) > 0) continue;
    scan(corners, all_rows, [&](int column, int row, double z) {
      const std::size_t sample = static_cast<std::size_t>(row) * all_rows.width + column;
      if (z <= nearness[sample]) return;
      nearness[sample] = static_cast<float>(z);
      nearest_[sample] = i;
    });
  }
  return {};
}

SeaLayer::Pixel SeaLayer::pixel_at(int column, int row) const {
  Pixel pixel{.water = {.normal = {}, .depth = 0}};
  WaterSample& water = pixel.water;
  double count = 0;
  double nearness = 0;
  double ice = 0;
  for (int sample = 0; sample < samples * samples; ++sample) {
    const int x = samples * column + sample % samples;
    const int y = samples * row + sample / samples;
    const std::uint32_t first = nearest_[static_cast<std::size_t>(y) * samples * camera_.width + x];
    if (first == no_triangle) continue;
    const std::span corners = std::span(mesh_.indices).subspan(first, 3);
    const auto from = [&](std::size_t i) {
      return plan(projected_[corners[i % 3]]) - Vec2{x + 0.5, y + 0.5};
    };
    const auto opposite = [&](std::size_t i) { return std::abs(cross(from(i + 1), from(i + 2))) + 1e-12; };
    const std::array areas{opposite(0), opposite(1), opposite(2)};
    for (std::size_t i = 0; i < 3; ++i) {
      const double weight = areas.at(i) / (areas[0] + areas[1] + areas[2]);
      const SeaVertex& vertex = mesh_.vertices[corners[i]];
      nearness += weight * projected_[corners[i]].z;
      water.normal = water.normal + as_light(vertex.normal) * weight;
      water.depth += weight * vertex.depth;
      water.foam += weight * vertex.foam;
      water.roughness += weight * vertex.roughness;
      ice += weight * vertex.ice;
    }
    ++count;
  }
  if (count == 0) return {.water = {.presence = WaterPresence::dry}};
  pixel.share = count / (samples * samples);
  pixel.distance = count / nearness;
  const Vec3 ray = camera_.ray({column + 0.5, row + 0.5});
  water.position = camera_.eye + ray * pixel.distance;
  water.depth /= count;
  water.foam /= count;
  // Normals that differ within the pixel make a short mean, and count as roughness (Toksvig, 2005).
  water.roughness = water.roughness / count + 2 * std::max(1 - length(water.normal) / count, 0.0);
  water.normal = normalized(water.normal);
  if (ice > count / 2) water.presence = WaterPresence::frozen;
  add_detail(water, summary_.wind,
             pixel.distance / camera_.focal_length() / std::sqrt(std::max(-ray.z, 0.01)));
  return pixel;
}

// The picture's land ends in haze, which must not give way to a sea that runs on under the real land.
void SeaLayer::hide_far_land(std::span<const Glimpse> glimpses, std::span<Pixel> pixels) const {
  constexpr int stride = 4;  // Columns that share a sounding.
  int next = 0;
  bool is_land = false;
  for (const Glimpse& glimpse : glimpses) {
    Pixel& pixel = pixels[glimpse.column];
    if (glimpse.place || pixel.share == 0) continue;
    if (glimpse.column >= next) {
      is_land = ground_(plan(pixel.water.position)) > summary_.level;
      next = glimpse.column + stride;
    }
    if (is_land) pixel.share = 0;
  }
}

Vec3 SeaLayer::blended(const Glimpse& glimpse, const Pixel& pixel, const Vec3& deep,
                       const Vec3& shallow) const {
  const Vec3& surface = pixel.water.position;
  const Vec3& behind = glimpse.light;
  Vec3 bed = shallow - deep;
  double share = pixel.share;
  if (glimpse.place) {
    const double beyond = camera_.seen(*glimpse.place).z - pixel.distance;
    share *= glimpse.is_ground ? smoothstep(0, 0.06, beyond * (camera_.eye.z - surface.z) / pixel.distance)
             : beyond > 0      ? 1
                               : 0;
    // What really lies there tints the sand that the luminance assumes.
    const Vec3 sand = filtered(illumination_.dimming(surface), sand_light);
    const auto tint = [](double own, double assumed) { return own < 1.2 * assumed ? own / assumed : 1.2; };
    bed = filtered(bed, {tint(behind.x, sand.x), tint(behind.y, sand.y), tint(behind.z, sand.z)});
  }
  return mix(behind, mix(illumination_.haze(surface), deep + bed, illumination_.clearness(surface)), share);
}

Status SeaLayer::cover(int row, std::span<Glimpse> glimpses, std::span<float> depths) const {
  if (sea_ == nullptr) return {};
  std::vector<Pixel> pixels;
  pixels.reserve(camera_.width);
  for (int column = 0; column < camera_.width; ++column) {
    const Pixel& pixel = pixels.emplace_back(pixel_at(column, row));
    if (pixel.share > 0) depths[column] = std::min(depths[column], static_cast<float>(pixel.distance));
  }
  hide_far_land(glimpses, pixels);
  // Two for each glimpse: the water as it is, and as if it had no bed.
  std::vector<WaterSample> waters;
  for (const Glimpse& glimpse : glimpses) {
    WaterSample water = pixels[glimpse.column].water;
    if (glimpse.place)
      water.depth = std::min(water.depth, std::max(water.position.z - glimpse.place->z, 0.0));
    waters.push_back(water);
    waters.emplace_back(water).depth = infinity;
  }
  std::vector<Colour> luminances(waters.size());
  if (Status lit = sea_->luminance(camera_.eye, waters, luminances); !lit) return lit;
  const auto light = [&](std::size_t i) { return illumination_.exposed(as_light(luminances[i])); };
  for (std::size_t i = 0; i < glimpses.size(); ++i) {
    Glimpse& glimpse = glimpses[i];
    // The swash leaves the beach dark.
    if (const double swash = 0.4 * summary_.significant_height; glimpse.is_ground && swash > 0) {
      const double wet = smoothstep(swash, 0.6 * swash, glimpse.place->z - summary_.level);
      glimpse.light = glimpse.light * (1 - 0.35 * wet * illumination_.clearness(*glimpse.place));
    }
    const Pixel& pixel = pixels[glimpse.column];
    if (pixel.share > 0) glimpse.light = blended(glimpse, pixel, light(2 * i + 1), light(2 * i));
  }
  return {};
}

}  // namespace dtc::cli
