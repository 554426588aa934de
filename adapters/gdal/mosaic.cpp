#include "adapters/gdal/mosaic.hpp"

#include <tuple>

#include "adapters/gdal/call.hpp"
#include "services/base/hash.hpp"

namespace dtc::gdal {
namespace {

constexpr std::size_t max_open_files = 16;
/// So that two triangles a square can be numbered below `first_made_id`.
constexpr std::int64_t max_side = std::numeric_limits<std::int32_t>::max();

Box2 box_of(const Window& window) {
  return {as_index(window.column, window.row),
          as_index(window.column + window.columns - 1, window.row + window.rows - 1)};
}

/// Where a tile lies on another's lattice.
Window window_on(const RasterFile& reference, const RasterFile& tile, std::string_view advice) {
  const BandFacts& ours = reference.facts();
  const BandFacts& theirs = tile.facts();
  const auto misfit = [&](std::string_view cause) {
    refuse_file(tile.label(),
                {"it is no tile of one raster with ", reference.label(), ", as ", cause, ": ", advice});
  };
  if (!equivalent(ours.crs, theirs.crs)) misfit("their coordinate systems differ");
  // Tiles either side of the 180th meridian are neighbours.
  const double x = theirs.lattice.centre().x;
  const Vec2 turn{wrapped(x, ours.lattice.centre().x, ours.crs.period()) - x, 0};
  const auto index_of = [&](Vec2 index) {
    return ours.lattice.index_of(theirs.lattice.place_of(index) + turn);
  };
  const Vec2 start{std::round(index_of({}).x), std::round(index_of({}).y)};
  if (!(length(start) < max_side)) misfit("they are too far apart");
  constexpr double slack = 0.02;  // Of a pixel: headers round their numbers.
  for (const Vec2 corner : {Vec2{}, as_index(theirs.lattice.columns, 0), as_index(0, theirs.lattice.rows)}) {
    if (!(length(index_of(corner) - (start + corner)) < slack)) {
      misfit("their pixels differ in size or do not line up (gdalbuildvrt resamples such tiles)");
    }
  }
  return {static_cast<std::int64_t>(start.x), static_cast<std::int64_t>(start.y), theirs.lattice.columns,
          theirs.lattice.rows};
}

}  // namespace

Mosaic::Mosaic(std::vector<RasterFile> files, std::size_t cache_bytes, std::string_view advice)
    : cache_bytes_(cache_bytes), files_(std::move(files)) {
  // By place, so that neither the files' names nor their order matters.
  std::ranges::sort(files_, {}, [](const RasterFile& file) {
    return std::tuple(-file.facts().lattice.first.y, file.facts().lattice.first.x);
  });
  lattice_ = files_.front().facts().lattice;
  Window whole = lattice_.all();
  windows_.push_back(whole);
  for (std::size_t i = 1; i < files_.size(); ++i) {
    const Window& window = windows_.emplace_back(window_on(files_.front(), files_[i], advice));
    const std::int64_t column = std::min(whole.column, window.column);
    const std::int64_t row = std::min(whole.row, window.row);
    whole = {column, row, std::max(whole.column + whole.columns, window.column + window.columns) - column,
             std::max(whole.row + whole.rows, window.row + window.rows) - row};
  }
  if (whole.columns > max_side || whole.rows > max_side) {
    refuse_file(files_.front().label(), {"with the other tiles it spans over ", max_side, " pixels"});
  }
  lattice_.first = lattice_.place_of(as_index(whole.column, whole.row));
  lattice_.columns = whole.columns;
  lattice_.rows = whole.rows;

  for (std::size_t i = 0; i < files_.size(); ++i) {
    Window& window = windows_[i];
    window.column -= whole.column;
    window.row -= whole.row;
    std::vector<std::uint64_t> touching;
    index_.find(box_of(window), touching);
    for (const std::uint64_t other : touching) {
      // Tiles often share a rim, but not most of their ground.
      if (intersection(window, windows_[other]).size() >
          std::max(window.size(), windows_[other].size()) / 4 * 3) {
        refuse_file(files_[i].label(),
                    {"it covers the same ground as ", files_[other].label(), ": ", advice});
      }
    }
    index_.insert(box_of(window), i);
    if (files_[i].is_open()) open_files_.push_back(i);
  }
}

Mosaic::Page Mosaic::page(std::int64_t across, std::int64_t down) const {
  const std::uint64_t key = packed(static_cast<std::int32_t>(across), static_cast<std::int32_t>(down));
  const std::scoped_lock lock(mutex_);
  if (const auto found = page_index_.find(key); found != page_index_.end()) {
    pages_.splice(pages_.begin(), pages_, found->second);
    return pages_.front().second;
  }
  pages_.emplace_front(key, load({across * page_side, down * page_side, page_side, page_side}));
  page_index_.emplace(key, pages_.begin());
  constexpr std::size_t page_bytes = page_side * page_side * sizeof(double);
  while (pages_.size() > std::max<std::size_t>(1, cache_bytes_ / 2 / page_bytes)) {
    page_index_.erase(pages_.back().first);
    pages_.pop_back();
  }
  return pages_.front().second;
}

Mosaic::Page Mosaic::load(const Window& window) const {
  std::vector<double> page(static_cast<std::size_t>(window.size()), no_height);
  std::vector<std::uint64_t> touching;
  index_.find(box_of(window), touching);
  std::ranges::sort(touching);
  for (const std::uint64_t file : touching) {
    const Window& tile = windows_[file];
    const Window part = intersection(window, tile);
    const std::vector<double> values =
        read(file, {part.column - tile.column, part.row - tile.row, part.columns, part.rows});
    for (std::int64_t i = 0; i < part.size(); ++i) {
      double& value = page[(part.row - window.row + i / part.columns) * page_side + part.column -
                           window.column + i % part.columns];
      if (std::isnan(value)) value = values[i];
    }
  }
  return std::make_shared<const std::vector<double>>(std::move(page));
}

std::vector<double> Mosaic::read(std::size_t file, const Window& window) const {
  std::erase(open_files_, file);
  open_files_.push_back(file);
  for (; open_files_.size() > max_open_files; open_files_.pop_front()) files_[open_files_.front()].close();
  std::vector<double> values = files_[file].read(window);
  // Pages have half of the budget. GDAL's cache is the host's to size, so we hold our part to the other half.
  std::size_t held = 0;
  for (const std::size_t open : open_files_) held += files_[open].block_bytes();
  if (held > cache_bytes_ / 2) {
    for (const std::size_t open : open_files_) files_[open].drop_blocks();
  }
  return values;
}

double PixelReader::operator()(std::int64_t column, std::int64_t row) {
  const Lattice& lattice = mosaic_->lattice();
  if (column < 0 || row < 0 || column >= lattice.columns || row >= lattice.rows) return no_height;
  constexpr std::int64_t side = Mosaic::page_side;
  const std::int64_t across = column / side;
  const std::int64_t down = row / side;
  Held& held = held_[across % 2 + down % 2 * 2];
  if (held.across != across || held.down != down) held = {across, down, mosaic_->page(across, down)};
  return (*held.page)[row % side * side + column % side];
}

}  // namespace dtc::gdal
