// The clouds' model: it sets up the field, and keeps sprites of it round the cameras.

#include <compare>

#include "services/base/hash.hpp"
#include "services/base/vector_math.hpp"
#include "services/environment/cloud_field.hpp"
#include "services/environment/models.hpp"

namespace dtc::environment {
namespace {

// All in m.
constexpr double tile_size = 4000;
constexpr double farthest_drawn = 40'000;
constexpr double farthest_eye = 1e9;
constexpr double slack = 500;  // That a camera may move among the clouds before the tiles are chosen again.

/// A square of one layer, which drifts with the clouds. Each is one phenomenon.
struct Tile {
  CloudLayer layer = CloudLayer::low;
  std::int32_t x = 0;
  std::int32_t y = 0;
  friend auto operator<=>(const Tile&, const Tile&) = default;

  std::uint64_t number() const {
    return Hasher().word(static_cast<std::uint64_t>(layer)).word(packed(x, y)).value();
  }
  EffectId id() const { return made_id("cloud", number()); }
};

/// The places for sprites along a side of each tile.
using Tiles = std::map<Tile, int>;

/// A camera, in the frame that drifts with the clouds.
struct Viewpoint {
  Vec2 at;
  double reach = 0;
};

int places_along(CloudLayer layer, double distance, double detail) {
  const double near_or_far = distance < 3000 ? 20 : distance < 8000 ? 10 : 5;
  const double low_or_high = layer == CloudLayer::low ? 1 : 0.6;
  return static_cast<int>(std::ceil(near_or_far * low_or_high * std::sqrt(detail)));
}

void add_tiles(Tiles& tiles, const Viewpoint& view, CloudLayer layer, double detail) {
  const auto index = [](double place) { return static_cast<std::int32_t>(std::floor(place / tile_size)); };
  const double reach = view.reach + slack;
  for (std::int32_t y = index(view.at.y - reach); y <= index(view.at.y + reach); ++y) {
    for (std::int32_t x = index(view.at.x - reach); x <= index(view.at.x + reach); ++x) {
      const Vec2 nearest{std::clamp(view.at.x, x * tile_size, (x + 1) * tile_size),
                         std::clamp(view.at.y, y * tile_size, (y + 1) * tile_size)};
      const double distance = length(nearest - view.at);
      if (distance > reach) continue;
      int& places = tiles[{layer, x, y}];
      places = std::max(places, places_along(layer, distance, detail));
    }
  }
}

Sprite sprite_of(const CloudColumn& column, Vec2 at, double spacing, std::uint32_t seed) {
  const auto shade = static_cast<float>(0.6 + 0.4 * std::exp(-column.depth / 80));
  const double radius = 0.9 * spacing;  // Neighbours overlap, so that an overcast has no holes.
  return {.centre = with_z(at, column.base + column.thickness / 2),
          .half_size = {radius, radius, column.thickness / 2},
          // Most of what a thin cloud scatters goes on forward, so it looks thinner than it is.
          .opacity = static_cast<float>(-std::expm1(-column.depth / 4)),
          .colour = {shade, shade, shade},
          .texture = SpriteTexture::cloud,
          .seed = seed};
}

class Clouds {
 public:
  explicit Clouds(Outdoors& outdoors) : outdoors_(outdoors) {}

  void initialize(const ModelEvent& /*event*/) { set_field(1); }
  void set_fidelity(const ModelEvent& event) { set_field(event.value); }
  void set_detail(const ModelEvent& event) {
    detail_ = event.value;
    is_stale_ = true;
  }
  void rerun(const ModelEvent& /*event*/) { is_stale_ = true; }

  void update(const ModelEvent& /*event*/) {
    const Atmosphere air = outdoors_.atmosphere();
    if (is_astray(air)) is_stale_ = true;
    if (is_stale_ || have_cameras_moved(air)) show_tiles(air);
  }

  void clear(const ModelEvent& /*event*/) {
    if (outdoors_.clouds() == field_.get()) outdoors_.set_clouds(nullptr);
    tiles_.clear();
    is_stale_ = true;
  }

 private:
  void set_field(double fidelity) {
    field_ = std::make_shared<CloudField>(outdoors_.settings().seed, fidelity);
    outdoors_.set_clouds(field_);
  }

  /// Whether the sprites, moving as they were told to, are no longer where the field has its clouds.
  bool is_astray(const Atmosphere& air) const {
    const Vec2 moved = course_.velocity * (outdoors_.clock() - course_.clock);
    return outdoors_.drift().velocity != course_.velocity || air.ground_level != ground_level_ ||
           length(course_.offset + moved - air.drift) > 1 ||
           (length(moved) > slack && !air.weather.is_uniform(cloud_data));
  }

  static Viewpoint viewpoint_of(const CameraView& camera, const Atmosphere& air) {
    const Vec2 at = plan(camera.eye) - air.drift;
    return {{std::clamp(at.x, -farthest_eye, farthest_eye), std::clamp(at.y, -farthest_eye, farthest_eye)},
            std::min(camera.farthest, farthest_drawn)};
  }

  bool have_cameras_moved(const Atmosphere& air) const {
    return !std::ranges::equal(outdoors_.cameras(), views_,
                               [&](const CameraView& camera, const Viewpoint& last) {
                                 const Viewpoint now = viewpoint_of(camera, air);
                                 return length(now.at - last.at) + std::abs(now.reach - last.reach) <= slack;
                               });
  }

  Tiles wanted_tiles(const Atmosphere& air) const {
    Tiles tiles;
    for (const CloudLayer layer : cloud_layers) {
      const Datum cover = std::array{Datum::low_cover, Datum::middle_cover,
                                     Datum::high_cover}[static_cast<std::size_t>(layer)];
      if (air.weather.is_uniform(mask_of(cover)) && value_of(air.weather.at({}), cover) == 0) continue;
      for (const Viewpoint& view : views_) add_tiles(tiles, view, layer, detail_);
    }
    return tiles;
  }

  void show_tiles(const Atmosphere& air) {
    views_.clear();
    for (const CameraView& camera : outdoors_.cameras()) views_.push_back(viewpoint_of(camera, air));
    if (is_stale_) {
      course_ = {outdoors_.clock(), air.drift, outdoors_.drift().velocity};
      ground_level_ = air.ground_level;
    }
    Tiles wanted = wanted_tiles(air);
    for (const auto& [tile, places] : tiles_) {
      if (!wanted.contains(tile)) outdoors_.hide(tile.id());
    }
    for (const auto& [tile, places] : wanted) {
      const auto shown = tiles_.find(tile);
      if (is_stale_ || shown == tiles_.end() || shown->second != places) show(air, tile, places);
    }
    tiles_ = std::move(wanted);
    is_stale_ = false;
  }

  void show(const Atmosphere& air, const Tile& tile, int places) {
    Phenomenon cloud{.id = tile.id(), .kind = PhenomenonKind::cloud, .velocity = with_z(course_.velocity, 0)};
    const Vec2 corner = Vec2{tile.x * tile_size, tile.y * tile_size} + air.drift;
    const std::uint64_t number = tile.number();
    for (int row = 0; row < places; ++row) {
      for (int place = 0; place < places; ++place) {
        const std::uint64_t bits = mixed(number + packed(place, row));
        const auto jitter = [&](unsigned shift) {
          return 0.2 + 0.6 * static_cast<double>(bits >> shift & 255U) / 255;
        };
        const double spacing = tile_size / places;
        const Vec2 at = corner + Vec2{place + jitter(32), row + jitter(40)} * spacing;
        if (const auto column = field_->column(air, tile.layer, at)) {
          cloud.sprites.push_back(sprite_of(*column, at, spacing, static_cast<std::uint32_t>(bits)));
        }
      }
    }
    if (cloud.sprites.empty()) {
      outdoors_.hide(cloud.id);
    } else {
      outdoors_.show(std::move(cloud));
    }
  }

  Outdoors& outdoors_;
  std::shared_ptr<const CloudField> field_;
  double detail_ = 1;
  bool is_stale_ = true;  // Every tile must be made again.
  // What the tiles were made for.
  Tiles tiles_;
  std::vector<Viewpoint> views_;
  CloudDrift course_;
  double ground_level_ = 0;
};

}  // namespace

EnvironmentModel clouds_model(Outdoors& outdoors) {
  using enum ModelEventKind;
  const auto clouds = std::make_shared<Clouds>(outdoors);
  return {.name = "clouds",
          .handlers = {on(initialize, clouds, &Clouds::initialize),
                       on(set_fidelity, clouds, &Clouds::set_fidelity),
                       on(set_detail, clouds, &Clouds::set_detail), on(rerun, clouds, &Clouds::rerun),
                       on(update, clouds, &Clouds::update), on(clear, clouds, &Clouds::clear)},
          .dependencies = cloud_data,
          .role = "clouds"};
}

}  // namespace dtc::environment
