#pragma once

#include <functional>
#include <memory>

#include "services/sea/waves.hpp"

namespace dtc::sea {

/// Gives a value at each place. It may be pending.
using ReadPlaces = std::function<Status(std::span<const Vec2>, std::span<double>)>;

/// What a coast does to one set of trains. Once it is ready it does not change, and any thread may read it.
class Shoal {
 public:
  explicit Shoal(std::shared_ptr<const WaveSet> waves);
  ~Shoal();

  /// Sounds the bed, whose z is NaN over a void, and works out the trains: all that is left, or about a
  /// millisecond's worth by a count. After an error, or while the bed is pending, it can be called again.
  Status advance(const ReadPlaces& bed, bool finish);
  bool is_ready() const;

  struct Fields;
  /// Null while it is not ready, and if the coast changes nothing.
  const Fields* fields() const;

 private:
  struct Work;
  std::unique_ptr<Work> work_;
};

/// Where a coast's water is frozen. It does not change.
class IceMap;

/// From the m of ice at its soundings. Null if there is none.
Result<std::shared_ptr<const IceMap>> map_ice(const Coast& coast, const ReadPlaces& ice);

}  // namespace dtc::sea
