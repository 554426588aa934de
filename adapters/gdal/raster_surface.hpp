#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "adapters/gdal/mosaic.hpp"
#include "adapters/gdal/projection.hpp"

namespace dtc::gdal {

/// A mosaic as flat triangles in local metres. Each square of four nodes is split from its first node, of
/// the lowest column and row, to the opposite one. Any thread may call it.
class RasterSurface {
 public:
  RasterSurface(std::unique_ptr<const Mosaic> mosaic, std::shared_ptr<const Projection> projection);

  void heights(std::span<const Vec2> places, std::span<double> heights) const;
  /// Appends nothing if it fails.
  void triangles(const Box2& area, std::vector<Triangle>& triangles) const;

  const Mosaic& mosaic() const { return *mosaic_; }
  const Box2& bounds() const { return bounds_; }
  /// m from the origin to one column, and one row, further on.
  std::array<Vec2, 2> steps() const;

 private:
  class Sampler;
  class StraightSampler;

  /// The slow way, which knows of projections, voids and rims.
  void any_heights(std::span<const Vec2> places, std::span<double> heights) const;
  /// A row of nodes in local metres. Every vertex comes from here, so that shared ones are bit-identical.
  void place_nodes(std::int64_t column, std::int64_t row, std::span<Vec2> places) const;
  /// The squares that may touch an area. There are two windows where it spans the seam of a global raster.
  std::vector<Window> squares_under(const Box2& area) const;
  void append_triangles(const Window& squares, const Box2& area, std::vector<Triangle>& triangles) const;

  std::unique_ptr<const Mosaic> mosaic_;
  std::shared_ptr<const Projection> projection_;
  Box2 bounds_;
  /// If no projection bends the lattice: the index of the origin, and its change per metre east and north.
  std::optional<std::array<Vec2, 3>> straight_;
};

}  // namespace dtc::gdal
