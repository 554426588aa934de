#pragma once

#include <deque>

#include <dtc/explosion.hpp>
#include <dtc/ground.hpp>
#include <dtc/network.hpp>

#include "dtc/local/tide_gauge.hpp"
#include "services/base/first_error.hpp"
#include "services/base/noticeboard.hpp"
#include "services/base/shared.hpp"
#include "services/distribution/records.hpp"

namespace dtc {

namespace detail {
class Backend;
}
using detail::Backend;
class BaseSurface;
class SnowBook;

/// Whether so many m of water keep an explosion from making a crater.
bool is_drowned(const Explosion& explosion, double water);

namespace environment {
struct ConditionMap;
}

/// A core's noticeboard, and the soil's condition: the weather's and the sea's, which are posted there, as
/// the host's command then adjusts it. For the driving thread, unless marked.
class Bulletins final : public Noticeboard {
 public:
  /// Hears that the conditions differ, and whether the host's command has a part in them.
  using Supply = std::function<void(const SupplyConditions& conditions, bool is_hosts)>;

  /// The snow hears of the tide.
  Bulletins(Records& records, const BaseSurface& base, SnowBook& snow, std::function<std::uint64_t()> writer,
            bool is_client, Supply supply);

  void set(Clock command) { clock_ = std::move(command); }
  void set(SupplyConditions command);
  /// Any thread.
  Status conditions(std::span<const Vec2> at, std::span<Condition> conditions) const;

  /// m of sea over the ground at a place: infinite over a void, and zero on land or while the ground is
  /// pending.
  double water_at(Vec2 at, const Backend& core) const;
  void note(const Explosion& explosion, double water);
  /// Takes in what has changed of the records.
  void follow();
  /// Follows, counts a step, and warns of a record that could not be read.
  void advance(double step, FirstError& errors);

  Result<double> clock() const override;
  std::uint64_t writer() const override { return writer_(); }
  Status check_writing(PostingKind kind) const override;
  Status post(PostingKind kind, std::uint64_t id, std::vector<std::byte> value) override;
  Latest read(Bookmark& bookmark) const override;
  std::vector<Burst> bursts(Bookmark& bookmark) const override;
  std::optional<Tide> tide() const override { return tide_.get(); }

 private:
  void compose();
  void follow_weather();
  void follow_tide();

  Records& records_;
  const BaseSurface& base_;
  SnowBook& snow_;
  std::function<std::uint64_t()> writer_;
  bool is_client_;
  Supply supply_;

  Clock clock_;
  double made_at_;
  double elapsed_ = 0;
  std::deque<Burst> bursts_;
  std::uint64_t burst_count_ = 0;

  std::uint64_t position_ = 0;  // In the log of records.
  std::uint64_t times_cleared_ = 0;
  std::vector<std::byte> value_;
  std::shared_ptr<const environment::ConditionMap> weathers_;  // Null for dry, unfrozen ground.
  TideGauge gauge_;
  bool is_tide_moving_ = false;
  Shared<std::optional<Tide>> tide_;
  SupplyConditions hosts_;
  Shared<SupplyConditions> conditions_;
  std::string complaint_;
};

}  // namespace dtc
