#pragma once

#include <deque>
#include <list>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "adapters/gdal/raster_file.hpp"
#include "services/base/box_index.hpp"

namespace dtc::gdal {

/// Files on one lattice as one raster, read a page at a time through a bounded cache. Any thread may call it.
class Mosaic {
 public:
  static constexpr std::int64_t page_side = 64;
  /// Row by row; NaN over voids and where no file lies.
  using Page = std::shared_ptr<const std::vector<double>>;

  /// `advice` ends the message if the files are not tiles of one raster.
  Mosaic(std::vector<RasterFile> files, std::size_t cache_bytes, std::string_view advice);

  const Lattice& lattice() const { return lattice_; }
  const Crs& crs() const { return files_.front().facts().crs; }
  /// The page whose first pixel is `page_side` times these.
  Page page(std::int64_t across, std::int64_t down) const;

 private:
  Page load(const Window& window) const;
  std::vector<double> read(std::size_t file, const Window& window) const;

  Lattice lattice_;
  std::vector<Window> windows_;  ///< Of each file.
  BoxIndex index_;
  std::size_t cache_bytes_;

  mutable std::mutex mutex_;
  mutable std::vector<RasterFile> files_;
  mutable std::deque<std::size_t> open_files_;
  mutable std::list<std::pair<std::uint64_t, Page>> pages_;  ///< The latest to be used comes first.
  mutable std::unordered_map<std::uint64_t, decltype(pages_)::iterator> page_index_;
};

/// Reads single pixels on one thread, and goes to the mosaic only when it leaves the pages at hand.
class PixelReader {
 public:
  explicit PixelReader(const Mosaic& mosaic) : mosaic_(&mosaic) {}
  /// NaN over a void, and outside.
  double operator()(std::int64_t column, std::int64_t row);

 private:
  struct Held {
    std::int64_t across = -1;
    std::int64_t down = -1;
    Mosaic::Page page;
  };
  const Mosaic* mosaic_;
  std::array<Held, 4>
      held_;  ///< By parity, so that the four pages about a corner do not displace each other.
};

}  // namespace dtc::gdal
