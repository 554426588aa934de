#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "adapters/gdal/crs.hpp"
#include "adapters/gdal/dataset.hpp"
#include "adapters/gdal/lattice.hpp"

namespace dtc::gdal {

/// Turns a stored number into a value, or into NaN for a void.
struct Decoding {
  double scale = 1;
  double offset = 0;
  std::vector<double> voids;  ///< Stored numbers.
  double limit = 1e30;        ///< Values beyond this, either way, are voids.

  double operator()(double stored) const;
};

/// What a band says of itself.
struct BandFacts {
  Lattice lattice;
  bool placed = false;  ///< Whether the file gives the lattice; otherwise a pixel is one unit square.
  Crs crs;
  std::string unit;
  double scale = 1;
  double offset = 0;
  std::optional<double> nodata;
  bool picture = false;  ///< It holds colours, or places in a table of colours.
  std::vector<std::string> categories;
};

/// One band of one file. One thread at a time.
class RasterFile {
 public:
  /// `band` is the user's choice, which errors call `key`. `crs`, if any, takes the place of the file's.
  RasterFile(Source source, std::string_view band, std::string_view key, const std::optional<Crs>& crs);

  const std::string& label() const { return source_.label; }
  const BandFacts& facts() const { return facts_; }
  void set_decoding(Decoding decoding) { decoding_ = std::move(decoding); }

  /// Decoded values, row by row. Opens the file again if it is closed.
  std::vector<double> read(const Window& window);
  bool is_open() const { return dataset_ != nullptr; }
  /// Gives back the file's handle, and the blocks that GDAL keeps of it.
  void close();
  void drop_blocks();
  /// About what GDAL holds of this file in its own cache.
  std::size_t block_bytes() const { return block_bytes_; }

 private:
  void choose_band(std::string_view band, std::string_view key);
  void count_blocks(const Window& window);

  Source source_;
  Dataset dataset_;
  int band_ = 1;
  BandFacts facts_;
  Decoding decoding_;
  std::set<std::pair<std::int64_t, std::int64_t>> blocks_;  ///< Those read since they were last dropped.
  std::size_t block_bytes_ = 0;
};

}  // namespace dtc::gdal
