#include <dtc/gdal/features.hpp>

#include "adapters/gdal/call.hpp"
#include "adapters/gdal/pixel_outline.hpp"
#include "adapters/gdal/placement.hpp"
#include "services/base/hash.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::gdal {
namespace {

constexpr double max_pixels = 25e6;
constexpr double roof_roughness = 0.25;  // m: the most that a roof's second differences may be.
constexpr double storey = 3;             // m: a larger step parts two buildings.
constexpr double rounding = 1e-3;        // m by which a height that is read may miss its pixel's value.

/// Works on the surface's own lattice, which keeps walls sharp.
class HeightReader {
 public:
  HeightReader(const RasterTerrain& surface, const RasterTerrain& terrain,
               const HeightFeatureOptions& options)
      : surface_(surface),
        options_(options),
        placement_(projection_of(surface.georeference).file_crs(), terrain.georeference) {
    choose_window();
    std::vector<Vec2> places(columns_);
    std::vector<double> tops(columns_);
    std::vector<double> ground(columns_);
    bool overlaps = false;
    for (int y = 0; y < rows_; ++y) {
      for (int x = 0; x < columns_; ++x) places[x] = on_surface({1.0 * x, 1.0 * y});
      std::ranges::fill(tops, no_height);
      std::ranges::fill(ground, no_height);
      require(surface.heights(places, tops));
      to_terrain(places);
      require(terrain.heights(places, ground));
      for (int x = 0; x < columns_; ++x) {
        overlaps = overlaps || !std::isnan(ground[x]);
        const double height = tops[x] - (options.above_ground ? 0 : ground[x]);
        const bool raised = height >= options.min_height - rounding && !std::isnan(ground[x]) &&
                            overlap(options.area, {places[x], places[x]});
        nodes_.push_back({raised ? static_cast<float>(height) : 0, static_cast<float>(tops[x]), 0,
                          options.kind == FeatureKind::building});
      }
    }
    if (!overlaps) {
      refuse(ErrorCode::bad_file, {"the surface raster has no pixel on the terrain, within features.area"});
    }
    if (!options.kind) find_roofs();
  }

  std::vector<Feature> features() {
    std::vector<Feature> found;
    for (int y = 0; y < rows_; ++y) {
      for (int x = 0; x < columns_; ++x) {
        if (!raised({x, y}) || node({x, y}).patch != 0) continue;
        found.push_back(feature_of(flood({x, y}, static_cast<std::uint32_t>(found.size() + 1))));
        require(validate(found.back()));
      }
    }
    return found;
  }

 private:
  struct Node {
    float height;  ///< Zero where nothing stands.
    float top;
    std::uint32_t patch;
    bool roof;
  };

  Vec2 on_surface(Vec2 pixel) const {
    return surface_.bounds.min +
           Vec2{(first_.x + pixel.x) * surface_.step.x, (first_.y + pixel.y) * surface_.step.y};
  }
  void to_terrain(std::span<Vec2> places) const {
    projection_of(surface_.georeference).to_file(places);
    placement_.to_local(places);
  }
  Node& node(Pixel pixel) { return nodes_[static_cast<std::size_t>(pixel.y) * columns_ + pixel.x]; }
  bool raised(Pixel pixel) {
    return pixel.x >= 0 && pixel.y >= 0 && pixel.x < columns_ && pixel.y < rows_ && node(pixel).height > 0;
  }

  void choose_window() {
    const Box2& all = surface_.bounds;
    Box2 window = all;
    if (const Box2& area = options_.area; finite(area.min) && finite(area.max)) {
      std::array corners{area.min, area.max, Vec2{area.min.x, area.max.y}, Vec2{area.max.x, area.min.y}};
      placement_.to_map(corners);
      projection_of(surface_.georeference).to_local(corners);
      Box2 box = nowhere;
      for (const Vec2 corner : corners) box = joined(box, corner);
      window = common(all, box);
    }
    const Vec2 step = surface_.step;
    first_ = {std::floor((window.min.x - all.min.x) / step.x),
              std::floor((window.min.y - all.min.y) / step.y)};
    const double columns = std::round((window.max.x - all.min.x) / step.x) + 1 - first_.x;
    const double rows = std::round((window.max.y - all.min.y) / step.y) + 1 - first_.y;
    if (!(columns >= 1 && rows >= 1)) return;
    if (columns * rows > max_pixels) {
      refuse(ErrorCode::limit_exceeded, {"the surface raster has over 25 million pixels: set features.area"});
    }
    columns_ = static_cast<int>(columns);
    rows_ = static_cast<int>(rows);
  }

  /// A roof is every pixel of a window of three by three that is raised and flat.
  void find_roofs() {
    static constexpr std::array<Pixel, 4> axes{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};
    for (int y = 0; y < rows_; ++y) {
      for (int x = 0; x < columns_; ++x) {
        const auto straight = [&](Pixel axis) {
          const Pixel a{x - axis.x, y - axis.y};
          const Pixel b{x + axis.x, y + axis.y};
          return raised(a) && raised(b) &&
                 std::abs(node(a).top + node(b).top - 2 * node({x, y}).top) <= roof_roughness;
        };
        if (!raised({x, y}) || !std::ranges::all_of(axes, straight)) continue;
        for (int i = 0; i < 9; ++i) node({x + i % 3 - 1, y + i / 3 - 1}).roof = true;
      }
    }
  }

  std::vector<Pixel> flood(Pixel seed, std::uint32_t number) {
    std::vector<Pixel> patch{seed};
    node(seed).patch = number;
    for (std::size_t i = 0; i < patch.size(); ++i) {
      const auto [x, y] = patch[i];
      const Node& here = node({x, y});
      for (const Pixel next : {Pixel{x + 1, y}, Pixel{x - 1, y}, Pixel{x, y + 1}, Pixel{x, y - 1}}) {
        if (!raised(next) || node(next).patch != 0 || node(next).roof != here.roof) continue;
        if (here.roof && std::abs(node(next).top - here.top) > storey) continue;
        node(next).patch = number;
        patch.push_back(next);
      }
    }
    return patch;
  }

  Feature feature_of(const std::vector<Pixel>& patch) {
    const Node& seed = node(patch.front());
    Box2 box = nowhere;
    double sum = 0;
    double highest = 0;
    for (const Pixel pixel : patch) {
      box = joined(box, on_surface({1.0 * pixel.x, 1.0 * pixel.y}));
      sum += node(pixel).height;
      highest = std::max<double>(highest, node(pixel).height);
    }
    const auto pixels = static_cast<double>(patch.size());
    Feature feature;
    feature.id = Hasher()
                     .text(surface_.name)
                     .number(first_.x + patch.front().x)
                     .number(first_.y + patch.front().y)
                     .value() |
                 1U;
    const Vec2 size = box.max - box.min + surface_.step;
    if (!seed.roof && std::max(size.x, size.y) <= options_.widest_tree) {
      feature.kind = FeatureKind::tree;
      feature.points = {centre_of(box)};
      feature.width = 2 * std::sqrt(pixels * surface_.step.x * surface_.step.y / std::numbers::pi);
      feature.height = highest;
      feature.crown_base = highest / 4;
      feature.extinction = 0.5;
    } else {
      feature.kind = seed.roof ? FeatureKind::building : FeatureKind::wood;
      feature.form = FeatureForm::area;
      feature.height = sum / pixels;
      if (!seed.roof) feature.extinction = 0.05;
      feature.holes = outline_of(patch, [&](Pixel p) { return raised(p) && node(p).patch == seed.patch; });
      for (std::vector<Vec2>& ring : feature.holes) {
        for (Vec2& corner : ring) corner = on_surface(corner);
      }
      feature.points = std::move(feature.holes.front());
      feature.holes.erase(feature.holes.begin());
    }
    // A tree is about fifty times as high as its trunk is thick.
    if (!seed.roof) feature.trunk = std::clamp(feature.height / 50, 0.02, 2.0);
    to_terrain(feature.points);
    for (std::vector<Vec2>& hole : feature.holes) to_terrain(hole);
    return feature;
  }

  const RasterTerrain& surface_;
  const HeightFeatureOptions& options_;
  Placement placement_;
  Vec2 first_;  ///< The window's first pixel.
  int columns_ = 0;
  int rows_ = 0;
  std::vector<Node> nodes_;
};

}  // namespace

Result<std::vector<Feature>> read_height_features(const std::filesystem::path& surface,
                                                  const RasterTerrain& terrain,
                                                  const HeightFeatureOptions& options) {
  return guarded([&]() -> Result<std::vector<Feature>> {
    require(first_failure({check_range("features.min_height", options.min_height, 0.02, 1000),
                           check_range("features.widest_tree", options.widest_tree, 0, 1000)}));
    if (options.kind && options.kind != FeatureKind::building && options.kind != FeatureKind::tree) {
      refuse(ErrorCode::invalid_argument,
             {"features.kind must be building or tree, for a raster of heights"});
    }
    const Result<RasterTerrain> raster = open_raster_terrain(surface, options.raster);
    require(raster.status());
    return HeightReader(*raster, terrain, options).features();
  });
}

}  // namespace dtc::gdal
