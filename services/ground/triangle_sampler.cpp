#include "services/ground/triangle_sampler.hpp"

#include <deque>
#include <mutex>
#include <unordered_map>

#include "services/base/hash.hpp"
#include "services/ground/lattice.hpp"
#include "services/ground/triangle_set.hpp"

namespace dtc {
namespace {

/// About 60 MB. A cell counts for a few triangles more than it holds.
constexpr std::size_t cached_triangles = 250'000;
constexpr std::size_t cell_overhead = 8;

class TriangleSampler {
 public:
  TriangleSampler(SupplyTriangles supply, const Grid& grid) : supply_(std::move(supply)), grid_(grid) {}

  Status heights(std::span<const Vec2> at, std::span<double> heights) {
    Status outcome;
    for (std::size_t first = 0, last = 0; first < at.size(); first = last) {
      const CellIndex cell = cell_at(at[first]);
      while (last < at.size() && cell_at(at[last]) == cell) ++last;
      const Result<Cell> triangles = load(cell);
      if (triangles) {
        (*triangles)->heights(at.subspan(first, last - first), heights.subspan(first, last - first));
      } else if (triangles.is(ErrorCode::pending)) {
        outcome = triangles.status();
      } else {
        return triangles.status();
      }
    }
    return outcome;
  }

 private:
  using Cell = std::shared_ptr<const TriangleSet>;

  CellIndex cell_at(Vec2 at) const { return cell_of(grid_, nearest_post(grid_, at)); }

  Result<Cell> load(CellIndex index) {
    {
      const std::scoped_lock lock(mutex_);
      if (const auto found = cells_.find(index); found != cells_.end()) return found->second;
    }
    const Box2 area = padded(area_of(grid_, posts_of(grid_, index)), grid_.spacing);
    std::vector<Triangle> triangles;
    if (Status status = supply_(area, triangles); !status) return status.error();
    if (Status status = check_supplied(triangles); !status) return status.error();
    std::erase_if(triangles, [&](const Triangle& triangle) { return !overlap(bounds(triangle), area); });
    if (std::ranges::any_of(triangles,
                            [](const Triangle& triangle) { return triangle.id >= first_made_id; })) {
      return fail(ErrorCode::command_failed,
                  {"the core's 'supply triangles' command gave triangles that came from a "
                   "delta; it must give the undisturbed ground, with ids below 2^63"});
    }
    const Cell cell = std::make_shared<TriangleSet>(std::move(triangles));
    keep(index, cell);
    return cell;
  }

  void keep(CellIndex index, const Cell& cell) {
    const std::scoped_lock lock(mutex_);
    if (!cells_.emplace(index, cell).second) return;
    order_.push_back(index);
    size_ += cell->size() + cell_overhead;
    for (; size_ > cached_triangles && order_.size() > 4; order_.pop_front()) {
      size_ -= cells_.extract(order_.front()).mapped()->size() + cell_overhead;
    }
  }

  SupplyTriangles supply_;
  Grid grid_;
  std::mutex mutex_;
  std::unordered_map<CellIndex, Cell, IndexHash> cells_;
  std::deque<CellIndex> order_;  // Oldest first.
  std::size_t size_ = 0;
};

}  // namespace

SupplyHeights sample_triangles(SupplyTriangles supply, const Grid& grid) {
  return SupplyHeights(
      std::bind_front(&TriangleSampler::heights, std::make_shared<TriangleSampler>(std::move(supply), grid)));
}

}  // namespace dtc
