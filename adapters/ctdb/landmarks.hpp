#pragma once

#include <memory>
#include <unordered_map>

#include "adapters/ctdb/footprint.hpp"

namespace dtc::ctdb {

struct Gap {
  Vec2 at;
  double width = 0;
  double height = 0;

  bool covers(Vec2 place) const { return dot(place - at, place - at) <= square(width / 2); }
};

struct Landmark {
  std::uint64_t id = 0;
  std::uint32_t kind = 0;
  std::uint32_t flags = 0;
  Footprint footprint;
  double width = 0;
  double height = 0;
  double underside = 0;
  double extinction = 0;
  std::vector<Gap> gaps;
  double roof = no_height;  ///< The elevation of a hollow building's. NaN for what follows the ground.

  /// The height of the tallest gap at a place, or zero.
  double open_to(Vec2 at) const {
    double tallest = 0;
    for (const Gap& gap : gaps) tallest = gap.covers(at) ? std::max(tallest, gap.height) : tallest;
    return tallest;
  }
};

/// A store's features, listed by patch.
class Landmarks {
 public:
  using List = std::vector<const Landmark*>;

  explicit Landmarks(const Lattice& patches) : patches_(patches), lists_(patches.count()) {}

  std::size_t count() const { return all_.size(); }
  std::size_t bytes() const { return bytes_in(lists_) + bytes_; }

  /// After an error or an exception, nothing has changed.
  Status put(Landmark landmark, const Allowance& allowance);
  Status remove(std::uint64_t id);

  /// Holds every one that covers the place.
  const List& around(Vec2 at) const { return lists_[patches_.number(patches_.square_at(at))]; }
  /// These two are in order of id. The first has those that can dim the ray.
  List along(const Ray& ray) const;
  std::vector<std::shared_ptr<const Landmark>> within(const Box2& area) const;

 private:
  void unlist(const Landmark& landmark, const std::vector<std::size_t>& patches) noexcept;

  Lattice patches_;
  std::unordered_map<std::uint64_t, std::shared_ptr<const Landmark>> all_;
  std::vector<List> lists_;
  std::size_t bytes_ = 0;
};

}  // namespace dtc::ctdb
