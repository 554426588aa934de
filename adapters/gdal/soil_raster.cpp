#include "adapters/gdal/call.hpp"
#include "adapters/gdal/mosaic.hpp"
#include "adapters/gdal/soil_classes.hpp"

namespace dtc::gdal {
namespace {

constexpr std::size_t cache_bytes = std::size_t{16} << 20U;

class SoilRaster final : public SoilLayer {
 public:
  SoilRaster(std::vector<RasterFile> files, SoilClasses classes)
      : label_(files.front().label()),
        categories_(files.front().facts().categories),
        classes_(std::move(classes)),
        mosaic_(std::move(files), cache_bytes, "name only the file wanted") {}

  const Crs& crs() const override { return mosaic_.crs(); }

  Box2 bounds() const override {
    const Lattice& lattice = mosaic_.lattice();
    return joined(around(lattice.first, 0), lattice.place_of(lattice.last_index()));
  }

  void look_up(std::span<const Vec2> places, std::span<SoilProfile> profiles) const override {
    PixelReader pixel(mosaic_);
    double last = no_height;
    const SoilProfile* profile = nullptr;
    for (std::size_t i = 0; i < places.size(); ++i) {
      const Vec2 index = mosaic_.lattice().index_of(places[i]) + Vec2{0.5, 0.5};
      if (!overlap({index, index}, {{}, {1e15, 1e15}})) continue;
      const double value = pixel(static_cast<std::int64_t>(index.x), static_cast<std::int64_t>(index.y));
      if (std::isnan(value)) continue;
      if (value != last) {
        last = value;
        profile = classes_.find(name_of(value));
        if (!profile) classes_.check({name_of(value)}, label_);
      }
      if (profile) profiles[i] = *profile;
    }
  }

  /// Checks every class of a map up to 2048 pixels square, and a sample of a larger one's.
  void check_classes() const {
    constexpr std::int64_t most_pages = 32;
    constexpr std::size_t most_values = 10'000;
    const std::int64_t across = (mosaic_.lattice().columns - 1) / Mosaic::page_side + 1;
    const std::int64_t down = (mosaic_.lattice().rows - 1) / Mosaic::page_side + 1;
    std::set<double> values;
    for (std::int64_t y = 0; y < down; y += (down - 1) / most_pages + 1) {
      for (std::int64_t x = 0; x < across && values.size() < most_values;
           x += (across - 1) / most_pages + 1) {
        const Mosaic::Page page = mosaic_.page(x, y);
        for (const double value : *page) {
          if (!std::isnan(value)) values.insert(value);
        }
      }
    }
    std::set<std::string> names;
    for (const double value : values) names.insert(name_of(value));
    classes_.check(names, label_);
  }

 private:
  /// The number, unless only the name that the file has for it is mapped.
  std::string name_of(double value) const {
    std::string number = class_name(value);
    if (classes_.find(number) || value < 0 || value >= static_cast<double>(categories_.size())) return number;
    const std::string& category = categories_[static_cast<std::size_t>(value)];
    return classes_.find(category) ? category : number;
  }

  std::string label_;
  std::vector<std::string> categories_;
  SoilClasses classes_;
  Mosaic mosaic_;
};

}  // namespace

std::unique_ptr<const SoilLayer> open_soil_raster(std::span<const Source> sources, SoilClasses classes,
                                                  const SoilMapOptions& options) {
  std::optional<Crs> crs;
  if (!options.crs.empty()) crs = crs_from_setting(options.crs, "soil_map.crs");
  std::vector<RasterFile> files;
  for (const Source& source : sources) {
    RasterFile& file = files.emplace_back(source, options.layer, "soil_map.layer", crs);
    if (!file.facts().placed)
      refuse_file(file.label(), {"it does not say where its pixels are: give it a world file"});
    file.set_decoding({.voids = {file.facts().nodata.value_or(-9999), -9999, -32767, -32768}});
    file.close();
  }
  auto map = std::make_unique<const SoilRaster>(std::move(files), std::move(classes));
  if (!options.ignore_unmapped) map->check_classes();
  return map;
}

}  // namespace dtc::gdal
