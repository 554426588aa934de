#include <dtc/gdal/raster_terrain.hpp>

#include <charconv>
#include <set>

#include <dtc/gdal/units.hpp>

#include "adapters/gdal/call.hpp"
#include "adapters/gdal/raster_surface.hpp"
#include "services/base/hash.hpp"
#include "services/base/plain_text.hpp"
#include "services/base/terrain_options.hpp"

namespace dtc::gdal {
namespace {

constexpr auto extensions =
    std::to_array<std::string_view>({".tif", ".tiff", ".dt0", ".dt1", ".dt2", ".hgt", ".dem", ".asc"});

/// Metres per unit of a band's values, negative for depths.
double vertical_unit(const RasterFile& file, const RasterOptions& options) {
  const BandFacts& facts = file.facts();
  const Crs& crs = facts.crs;
  const double sign = crs.depths ? -1 : 1;
  if (options.vertical_unit) return sign * *options.vertical_unit;
  constexpr std::string_view advice = R"(: set terrain.vertical_unit, as to "m", "ft" or "us-survey-foot")";
  const std::string name = lower_case(facts.unit);
  if (!name.empty() && name != "unknown" && name != "unspecified") {
    const Result<double> unit = length_of_unit(name);
    if (!unit && !crs.vertical_unit)
      refuse_file(file.label(), {"its values are in '", facts.unit, "'", advice});
    // The two feet differ by two parts in a million, and files call either "ft".
    if (unit && crs.vertical_unit && std::abs(*unit / *crs.vertical_unit - 1) > 1e-5) {
      refuse_file(file.label(),
                  {"its band is in '", facts.unit, "', but its coordinate system's heights are not", advice});
    }
    if (!crs.vertical_unit) return *unit;
  }
  if (crs.vertical_unit) return sign * *crs.vertical_unit;
  // Grids in feet come with heights in feet and with heights in metres.
  if (facts.placed && crs.kind != Crs::Kind::geographic && options.horizontal_unit.value_or(crs.unit) != 1) {
    refuse_file(file.label(), {"its grid is not in metres, and it gives no unit for its heights", advice});
  }
  return 1;
}

Decoding height_decoding(const RasterFile& file, const RasterOptions& options) {
  constexpr double highest = 25'000;  // m: above Olympus Mons, and below 32767.
  constexpr double lowest_land = -500;
  const BandFacts& facts = file.facts();
  if (!std::isnormal(facts.scale) || !std::isfinite(facts.offset)) {
    refuse_file(file.label(), {"its scale is ", facts.scale, " and its offset ", facts.offset});
  }
  const double unit = vertical_unit(file, options);
  Decoding decoding{facts.scale * unit, facts.offset * unit, {}, highest};
  if (options.nodata) {
    decoding.voids = {*options.nodata};
    return decoding;
  }
  decoding.voids = facts.nodata ? std::vector{*facts.nodata} : std::vector{-32767.0, -32768.0};
  for (const double mark : {-9999.0, -32767.0, -32768.0}) {
    // With a small scale or a large offset, these are heights like any other.
    if ((mark * facts.scale + facts.offset) * std::abs(unit) < lowest_land) decoding.voids.push_back(mark);
  }
  return decoding;
}

std::vector<RasterFile> open_files(std::span<const std::filesystem::path> paths,
                                   const RasterOptions& options) {
  std::vector<Source> sources;
  for (const std::filesystem::path& path : paths) {
    std::ranges::move(locate(path, extensions), std::back_inserter(sources));
  }
  std::string_view band = options.band;
  const auto is_chosen = [&](const Source& source) {
    return source.member == band || std::filesystem::path(source.member).filename() == band;
  };
  if (!band.empty() && std::ranges::any_of(sources, is_chosen)) {
    std::erase_if(sources, std::not_fn(is_chosen));
    band = {};
  }
  std::optional<Crs> crs;
  if (!options.crs.empty()) crs = crs_from_setting(options.crs, "terrain.crs");
  std::vector<RasterFile> files;
  for (const Source& source : sources) {
    RasterFile& file = files.emplace_back(source, band, "terrain.band", crs);
    if (file.facts().picture && band.empty()) {
      refuse_file(file.label(), {"it is a colour picture: set terrain.band to 1 if its values are heights"});
    }
    file.set_decoding(height_decoding(file, options));
    if (sources.size() > 1) file.close();  // There may be more tiles than a process may have files open.
  }
  return files;
}

bool looks_like_degrees(const Lattice& lattice) {
  constexpr double coarsest = 0.09;  // Five minutes of arc.
  const auto in_range = [](Vec2 place) {
    return place.x >= -181 && place.x <= 361 && std::abs(place.y) <= 91;
  };
  return length(lattice.row_step) < coarsest && in_range(lattice.first) &&
         in_range(lattice.place_of(lattice.last_index()));
}

/// The file's coordinate system with the user's unit, unless the file leaves the size of its pixels in doubt.
Crs settled_crs(const RasterFile& file, const RasterOptions& options) {
  const BandFacts& facts = file.facts();
  Crs crs = facts.placed ? facts.crs : Crs{};
  if (options.horizontal_unit) {
    if (!crs.on_earth()) {
      crs.unit = *options.horizontal_unit;
    } else if (crs.kind == Crs::Kind::geographic ||
               std::abs(*options.horizontal_unit / crs.unit - 1) > 1e-5) {
      refuse_file(file.label(),
                  {"its coordinate system has another unit than terrain.horizontal_unit: leave that ",
                   "out, and set terrain.crs if the file's is wrong"});
    }
  } else if (!facts.placed) {
    refuse_file(file.label(),
                {"it does not say where its pixels are: set terrain.horizontal_unit to their size"});
  } else if (crs.kind != Crs::Kind::geographic && crs.kind != Crs::Kind::engineering && options.crs.empty() &&
             looks_like_degrees(facts.lattice)) {
    refuse_file(file.label(),
                {"its coordinates look like degrees, but it does not say so: set terrain.crs, as to ",
                 R"("EPSG:4326", or terrain.horizontal_unit to "m")"});
  }
  return crs;
}

/// A digest of the lattice, the origin and up to 8 by 8 pages, so that no large raster is read whole.
std::string name_of(const RasterSurface& surface, Vec2 origin) {
  const Lattice& lattice = surface.mosaic().lattice();
  Hasher hasher;
  hasher.word(lattice.columns).word(lattice.rows);
  // Rounded, since tiles give their lattice only to the last few bits, and PROJ's builds differ in those.
  const auto add = [&](Vec2 v, double parts) {
    hasher.number(std::round(v.x * parts)).number(std::round(v.y * parts));
  };
  add(lattice.index_of(origin), 1e6);
  add(origin, 1e6);
  for (const Vec2 step : surface.steps()) add(step, 1e5);
  const auto spread = [](std::int64_t pixels) {
    std::set<std::int64_t> pages;
    for (int i = 0; i < 8; ++i) pages.insert((pixels - 1) / Mosaic::page_side * i / 7);
    return pages;
  };
  for (const std::int64_t down : spread(lattice.rows)) {
    for (const std::int64_t across : spread(lattice.columns)) {
      const Mosaic::Page page = surface.mosaic().page(across, down);
      for (const double height : *page) hasher.number(std::isnan(height) ? infinity : height);
    }
  }
  std::array<char, 16> digits{};
  return "raster-" +
         std::string(digits.data(),
                     std::to_chars(digits.data(), digits.data() + digits.size(), hasher.value(), 16).ptr);
}

RasterTerrain open_terrain(std::span<const std::filesystem::path> paths, const RasterOptions& options) {
  require(check_terrain_options(options));
  if (paths.empty()) refuse(ErrorCode::invalid_argument, {"the list of terrain files is empty"});
  std::vector<RasterFile> files = open_files(paths, options);
  const std::string label = files.front().label();
  const Crs crs = settled_crs(files.front(), options);
  auto mosaic = std::make_unique<const Mosaic>(
      std::move(files), options.cache_bytes,
      "name only the files wanted, or in a zip set terrain.band to the one's name");
  const Lattice lattice = mosaic->lattice();
  if (lattice.columns < 2 || lattice.rows < 2) {
    refuse_file(label,
                {"it has ", lattice.columns, " by ", lattice.rows, " pixels, and a surface needs 2 by 2"});
  }
  Vec2 origin = options.origin.value_or(lattice.centre());
  origin.x = wrapped(origin.x, lattice.centre().x, crs.period());
  const auto projection = std::make_shared<const Projection>(crs, origin, label);
  const auto surface = std::make_shared<const RasterSurface>(std::move(mosaic), projection);
  const Vec2 step{length(surface->steps()[0]), length(surface->steps()[1])};
  if (!overlap(surface->bounds(), surface->bounds()) || !std::isnormal(step.x * step.y)) {
    refuse_file(label,
                {"it cannot be laid out about the origin ", origin, ": set terrain.origin to a place on it"});
  }
  return {SupplyHeights([surface](std::span<const Vec2> places, std::span<double> heights) {
            return guarded([&] {
              surface->heights(places, heights);
              return Status{};
            });
          }).in_standard_axes(),
          SupplyTriangles([surface](const Box2& area, std::vector<Triangle>& triangles) {
            return guarded([&] {
              surface->triangles(area, triangles);
              return Status{};
            });
          }).in_standard_axes(),
          name_of(*surface, origin),
          surface->bounds(),
          step,
          georeference_of(projection)};
}

}  // namespace

Result<RasterTerrain> open_raster_terrain(std::span<const std::filesystem::path> paths,
                                          const RasterOptions& options) {
  return guarded([&]() -> Result<RasterTerrain> { return open_terrain(paths, options); });
}

Result<RasterTerrain> open_raster_terrain(const std::filesystem::path& path, const RasterOptions& options) {
  return open_raster_terrain(std::span(&path, 1), options);
}

}  // namespace dtc::gdal
