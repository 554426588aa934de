#include "adapters/gdal/raster_file.hpp"

#include <cpl_conv.h>
#include <cpl_string.h>

#include "adapters/gdal/ascii_grid.hpp"
#include "adapters/gdal/call.hpp"
#include "services/base/plain_text.hpp"

namespace dtc::gdal {
namespace {

/// A void's number may have been rounded to float32 in the pixels and not in the header, or the other way.
bool same_as_floats(double a, double b) {
  constexpr double largest = std::numeric_limits<float>::max();
  return std::abs(a) <= largest && std::abs(b) <= largest &&
         (a == static_cast<double>(static_cast<float>(b)) || b == static_cast<double>(static_cast<float>(a)));
}

bool holds_colour(GDALRasterBandH band) {
  const GDALColorInterp meaning = GDALGetRasterColorInterpretation(band);
  return meaning != GCI_Undefined && meaning != GCI_GrayIndex && GDALGetRasterDataType(band) == GDT_Byte;
}

void read_lattice(GDALDatasetH dataset, const std::string& label, BandFacts& facts) {
  Lattice& lattice = facts.lattice;
  lattice.columns = GDALGetRasterXSize(dataset);
  lattice.rows = GDALGetRasterYSize(dataset);
  lattice.first = {0, lattice.last_index().y};
  std::array<double, 6> t{};
  facts.placed = GDALGetGeoTransform(dataset, t.data()) == CE_None;
  if (!facts.placed) {
    if (GDALGetGCPCount(dataset) > 0) refuse_file(label, {"it has only control points: run gdalwarp on it"});
    return;
  }
  lattice.column_step = {t[1], t[4]};
  lattice.row_step = {t[2], t[5]};
  lattice.first = Vec2{t[0], t[3]} + (lattice.column_step + lattice.row_step) * 0.5;
  if (!finite(lattice.centre()) || !std::isnormal(cross(lattice.column_step, lattice.row_step))) {
    refuse_file(label, {"its pixels have no sound size or place"});
  }
}

BandFacts facts_of(GDALRasterBandH band) {
  BandFacts facts;
  facts.unit = trimmed(GDALGetRasterUnitType(band));
  facts.scale = GDALGetRasterScale(band, nullptr);
  facts.offset = GDALGetRasterOffset(band, nullptr);
  int declared = 0;
  const double nodata = GDALGetRasterNoDataValue(band, &declared);
  if (declared != 0) facts.nodata = nodata;
  facts.picture = holds_colour(band);
  for (char** name = GDALGetRasterCategoryNames(band); name && *name; ++name)
    facts.categories.emplace_back(*name);
  return facts;
}

}  // namespace

double Decoding::operator()(double stored) const {
  for (const double mark : voids) {
    if (stored == mark || same_as_floats(stored, mark)) return no_height;
  }
  const double value = stored * scale + offset;
  return std::abs(value) <= limit ? value : no_height;
}

RasterFile::RasterFile(Source source, std::string_view band, std::string_view key,
                       const std::optional<Crs>& crs)
    : source_(std::move(source)) {
  const GdalCall call;
  const Source given = source_;
  source_ = checked_source(source_);
  dataset_ = open_raster(source_);
  choose_band(band, key);

  GDALRasterBandH chosen = GDALGetRasterBand(dataset_.get(), band_);
  if (GDALDataTypeIsComplex(GDALGetRasterDataType(chosen)) != 0)
    refuse_file(label(), {"it holds complex numbers"});
  facts_ = facts_of(chosen);
  read_lattice(dataset_.get(), label(), facts_);
  if (crs) {
    facts_.crs = *crs;
  } else {
    facts_.crs = crs_of_file(GDALGetSpatialRef(dataset_.get()), given);
    if (!call.error().empty()) refuse_file(label(), {"its header is truncated or damaged", call.detail()});
  }
  // Whether a format runs by rows, columns or tiles, and up or down, its end is at one of these corners.
  for (const std::int64_t row : {std::int64_t{0}, facts_.lattice.rows - 1}) {
    read({facts_.lattice.columns - 1, row, 1, 1});
  }
}

void RasterFile::choose_band(std::string_view band, std::string_view key) {
  std::vector<std::string> names;
  if (const std::vector<std::string> parts = subdatasets_of(dataset_.get()); parts.size() > 1) {
    for (const std::string& part : parts) {
      names.push_back(part.starts_with("GPKG:") ? part.substr(part.rfind(':') + 1)
                                                : std::to_string(names.size() + 1));
    }
    source_.address = parts[choose(names, band, label(), "subdatasets", key)];
    dataset_ = open_raster(source_);
    names.clear();
    band = {};
  }
  std::vector<int> numbers;
  bool colours = false;
  for (int number = 1; number <= GDALGetRasterCount(dataset_.get()); ++number) {
    GDALRasterBandH candidate = GDALGetRasterBand(dataset_.get(), number);
    if (GDALGetRasterColorInterpretation(candidate) == GCI_AlphaBand) continue;
    colours = colours || holds_colour(candidate);
    const std::string name = GDALGetDescription(candidate);
    names.push_back(name.empty() ? std::to_string(number) : name);
    numbers.push_back(number);
  }
  band_ = numbers[choose(names, band, label(), colours ? "bands, and is a colour picture" : "bands", key)];
}

std::vector<double> RasterFile::read(const Window& window) {
  if (!dataset_) dataset_ = open_raster(source_);
  const GdalCall call;
  const auto fetch = [&](GDALRasterBandH band, void* values, GDALDataType type) {
    const auto columns = static_cast<int>(window.columns);
    const auto rows = static_cast<int>(window.rows);
    if (band &&
        GDALRasterIO(band, GF_Read, static_cast<int>(window.column), static_cast<int>(window.row), columns,
                     rows, values, columns, rows, type, 0, 0) == CE_None &&
        call.error().empty()) {
      return;
    }
    const std::string detail = call.detail();
    close();  // GDAL may have cached a block that it filled only in part.
    refuse_file(label(), {"the file is truncated or damaged near column ", window.column, ", row ",
                          window.row, detail});
  };
  GDALRasterBandH band = GDALGetRasterBand(dataset_.get(), band_);
  std::vector<double> values(static_cast<std::size_t>(window.size()));
  fetch(band, values.data(), GDT_Float64);
  count_blocks(window);
  for (double& value : values) value = decoding_(value);
  if ((GDALGetMaskFlags(band) & (GMF_ALL_VALID | GMF_NODATA)) == 0) {
    std::vector<std::uint8_t> mask(values.size());
    fetch(GDALGetMaskBand(band), mask.data(), GDT_Byte);
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (mask[i] == 0) values[i] = no_height;
    }
  }
  return values;
}

void RasterFile::count_blocks(const Window& window) {
  GDALRasterBandH band = GDALGetRasterBand(dataset_.get(), band_);
  int width = 1;
  int height = 1;
  GDALGetBlockSize(band, &width, &height);
  for (std::int64_t y = window.row / height; y * height < window.row + window.rows; ++y) {
    for (std::int64_t x = window.column / width; x * width < window.column + window.columns; ++x) {
      blocks_.emplace(x, y);
    }
  }
  block_bytes_ = blocks_.size() * width * height * GDALGetDataTypeSizeBytes(GDALGetRasterDataType(band)) *
                 GDALGetRasterCount(dataset_.get());
}

void RasterFile::close() {
  dataset_.reset();
  blocks_.clear();
  block_bytes_ = 0;
}

void RasterFile::drop_blocks() {
  if (!dataset_) return;
  const GdalCall call;
  // Every band's, since interleaved ones are decoded together.
  for (int number = 1; number <= GDALGetRasterCount(dataset_.get()); ++number) {
    GDALFlushRasterCache(GDALGetRasterBand(dataset_.get(), number));
  }
  GDALFlushRasterCache(GDALGetMaskBand(GDALGetRasterBand(dataset_.get(), band_)));
  blocks_.clear();
  block_bytes_ = 0;
}

}  // namespace dtc::gdal
