#include <dtc/gdal/writers.hpp>

#include <cpl_string.h>

#include <map>

#include <dtc/command.hpp>

#include "adapters/gdal/call.hpp"
#include "adapters/gdal/dataset.hpp"
#include "adapters/gdal/lattice.hpp"
#include "adapters/gdal/png_writer.hpp"

namespace dtc::gdal {
namespace {

/// Turns what the host's callback throws into an error.
DTC_COMMAND(Read, "read posts", const PostBox&, std::span<double>);

/// A box of posts as pixels, in which rows run south: row -y holds the posts of y.
Window pixels_of(const PostBox& box) {
  return {box.min.x, -std::int64_t{box.max.y}, std::int64_t{box.max.x} - box.min.x + 1,
          std::int64_t{box.max.y} - box.min.y + 1};
}

PostBox posts_of(const Window& pixels) {
  const auto post = [](std::int64_t x, std::int64_t row) {
    return PostIndex{static_cast<std::int32_t>(x), static_cast<std::int32_t>(-row)};
  };
  return {post(pixels.column, pixels.row + pixels.rows - 1),
          post(pixels.column + pixels.columns - 1, pixels.row)};
}

Window extent_of(std::span<const PostBox> boxes) {
  std::optional<PostBox> all;
  for (const PostBox& box : boxes) {
    if (pixels_of(box).empty()) continue;
    const PostBox so_far = all.value_or(box);
    all = {{std::min(so_far.min.x, box.min.x), std::min(so_far.min.y, box.min.y)},
           {std::max(so_far.max.x, box.max.x), std::max(so_far.max.y, box.max.y)}};
  }
  return pixels_of(all.value_or(PostBox{{-8, -8}, {8, 8}}));
}

/// A TIFF lists every tile, even the empty ones, so tiles grow with the extent to keep that list short.
int tile_side_for(const Window& extent) {
  constexpr int largest = 4096;
  const auto tiles = [&](int side) { return (extent.columns / side + 1) * (extent.rows / side + 1); };
  int side = 128;
  while (side < largest && tiles(side) > std::int64_t{side} * side) side *= 2;
  if (tiles(side) > std::int64_t{largest} * largest ||
      std::max(extent.columns, extent.rows) > 2'000'000'001) {
    refuse(ErrorCode::limit_exceeded,
           {"the posts span ", extent.columns, " by ", extent.rows,
            " pixels, which is too many for one GeoTIFF: write each area by itself"});
  }
  return side;
}

/// The parts of the boxes in each tile, by the tile's row and column.
using Tiles = std::map<std::pair<std::int64_t, std::int64_t>, std::vector<Window>>;

Tiles split_into_tiles(std::span<const PostBox> boxes, const Window& extent, std::int64_t side) {
  Tiles tiles;
  for (const PostBox& box : boxes) {
    const Window pixels = pixels_of(box);
    if (pixels.empty()) continue;
    const std::int64_t column = pixels.column - extent.column;
    const std::int64_t row = pixels.row - extent.row;
    for (std::int64_t y = row / side; y * side < row + pixels.rows; ++y) {
      for (std::int64_t x = column / side; x * side < column + pixels.columns; ++x) {
        tiles[{y, x}].push_back(
            intersection(pixels, {extent.column + x * side, extent.row + y * side, side, side}));
      }
    }
  }
  return tiles;
}

std::vector<float> read_tile(const Window& tile, std::span<const Window> parts, const ReadPosts& read) {
  const Read command(std::cref(read));
  std::vector<float> pixels(static_cast<std::size_t>(tile.size()));
  std::vector<double> values;
  for (const Window& part : parts) {
    values.assign(static_cast<std::size_t>(part.size()), 0);
    require(command(posts_of(part), values));
    for (std::int64_t i = 0; i < part.size(); ++i) {
      const std::int64_t row = part.row + part.rows - 1 - i / part.columns - tile.row;
      pixels[row * tile.columns + part.column - tile.column + i % part.columns] =
          static_cast<float>(values[i]);
    }
  }
  return pixels;
}

/// `write` makes a dataset at the address that it is given. A file that is not finished is removed.
Status write_file(const std::filesystem::path& path,
                  const std::function<void(const char*, Dataset&)>& write) {
  return guarded([&] {
    const std::string address = local_path(path);
    GdalCall call;
    call.set_option("GDAL_PAM_ENABLED", "NO");
    Dataset dataset;
    const Status status = guarded([&] {
      write(address.c_str(), dataset);
      return Status{};
    });
    const bool made = dataset != nullptr;
    if (made) GDALClose(dataset.release());  // Not by the deleter, which would hide a full disk.
    if (status && made && call.error().empty()) return Status{};
    if (std::error_code ignored; made && std::filesystem::is_regular_file(address, ignored)) {
      std::filesystem::remove(address, ignored);
    }
    require(status);
    refuse_file(path.string(), {"the file cannot be written", call.detail()});
  });
}

}  // namespace

Status write_post_raster(const std::filesystem::path& path, const Georeference& terrain, double spacing,
                         std::span<const PostBox> boxes, const ReadPosts& read) {
  return write_file(path, [&](const char* address, Dataset& dataset) {
    require(check_range("grid.spacing", spacing, 1e-6, 1e6));
    const Window extent = extent_of(boxes);
    const int side = tile_side_for(extent);
    CPLStringList options(CSLTokenizeString("TILED=YES SPARSE_OK=YES COMPRESS=DEFLATE BIGTIFF=IF_SAFER"));
    for (const char* key : {"BLOCKXSIZE", "BLOCKYSIZE"})
      options.SetNameValue(key, std::to_string(side).c_str());
    dataset.reset(GDALCreate(GDALGetDriverByName("GTiff"), address, static_cast<int>(extent.columns),
                             static_cast<int>(extent.rows), 1, GDT_Float32, options.List()));
    if (!dataset) return;
    const Vec2 corner =
        terrain.working_origin() + (as_index(extent.column, -extent.row) + Vec2{-0.5, 0.5}) * spacing;
    std::array<double, 6> transform{corner.x, spacing, 0, corner.y, 0, -spacing};
    GDALSetGeoTransform(dataset.get(), transform.data());
    if (!terrain.working_wkt().empty()) GDALSetProjection(dataset.get(), terrain.working_wkt().c_str());
    for (const auto& [tile, parts] : split_into_tiles(boxes, extent, side)) {
      const auto [y, x] = tile;
      std::vector<float> pixels =
          read_tile({extent.column + x * side, extent.row + y * side, side, side}, parts, read);
      GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
      if (GDALWriteBlock(band, static_cast<int>(x), static_cast<int>(y), pixels.data()) != CE_None) return;
    }
  });
}

Status write_png(const std::filesystem::path& path, std::size_t width, std::size_t height,
                 std::span<const std::uint8_t> rgb) {
  return write_file(path, [&](const char* address, Dataset& dataset) {
    constexpr std::size_t longest = 1'000'000;  // libpng's limit.
    if (width == 0 || height == 0 || width > longest || height > longest ||
        rgb.size() != 3 * width * height) {
      refuse(ErrorCode::invalid_argument,
             {rgb.size(), " bytes are no RGB picture of ", width, " by ", height, " pixels"});
    }
    const auto columns = static_cast<int>(width);
    const auto rows = static_cast<int>(height);
    const Dataset picture(GDALCreate(GDALGetDriverByName("MEM"), "", columns, rows, 3, GDT_Byte, nullptr));
    // GDAL has one function for reading and writing, and so takes no pointer to const.
    if (picture && GDALDatasetRasterIO(picture.get(), GF_Write, 0, 0, columns, rows,
                                       const_cast<std::uint8_t*>(rgb.data()), columns, rows, GDT_Byte, 3,
                                       nullptr, 3, 3 * columns, 1) == CE_None) {
      dataset.reset(
          GDALCreateCopy(GDALGetDriverByName("PNG"), address, picture.get(), 0, nullptr, nullptr, nullptr));
    }
  });
}

}  // namespace dtc::gdal
