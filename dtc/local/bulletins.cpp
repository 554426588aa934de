#include "dtc/local/bulletins.hpp"

#include "dtc/facade/backend.hpp"
#include "dtc/local/record_copy.hpp"
#include "dtc/local/snow_book.hpp"
#include "services/distribution/distribution.hpp"
#include "services/environment/condition_map.hpp"
#include "services/ground/queries.hpp"

namespace dtc {
namespace {

constexpr std::size_t bursts_kept = 1024;

constexpr RecordKey key_of(PostingKind kind, std::uint64_t id) {
  return {static_cast<EntryKey::Kind>(kind), id};
}

Result<double> read_seconds(const Clock& clock) {
  const Result<std::uint64_t> time = read_time(clock);
  if (!time) return time.error();
  return static_cast<double>(*time) / 1e6;
}

/// The sea's bed is saturated, and does not freeze.
Status soak(const Tide& tide, const BaseSurface& base, std::span<const Vec2> at,
            std::span<Condition> conditions) {
  std::vector<double> beds(at.size());
  Status status = base.heights(at, beds);
  for (std::size_t i = 0; i < at.size(); ++i) {
    if (beds[i] < tide.level) conditions[i] = {.wetness = 1};
  }
  return status;
}

}  // namespace

Bulletins::Bulletins(Records& records, const BaseSurface& base, SnowBook& snow,
                     std::function<std::uint64_t()> writer, bool is_client, Supply supply)
    : records_(records),
      base_(base),
      snow_(snow),
      writer_(std::move(writer)),
      is_client_(is_client),
      supply_(std::move(supply)) {
  const Result<double> now = read_seconds({});
  made_at_ = now ? *now : 0;
}

void Bulletins::set(SupplyConditions command) {
  hosts_ = std::move(command);
  compose();
}

Status Bulletins::conditions(std::span<const Vec2> at, std::span<Condition> conditions) const {
  if (Status status = check_places(at, conditions.size()); !status) return status;
  std::ranges::fill(conditions, Condition{});
  return conditions_.get()(at, conditions);
}

void Bulletins::compose() {
  SupplyConditions both = hosts_;
  if (const std::optional<Tide> sea = tide(); weathers_ || sea) {
    both = SupplyConditions([map = weathers_, sea, &base = base_, hosts = hosts_](
                                std::span<const Vec2> at, std::span<Condition> conditions) {
      for (std::size_t i = 0; map && i < at.size(); ++i)
        conditions[i] = map->conditions[map->layout.index_at(at[i])];
      const Status status = sea ? soak(*sea, base, at, conditions) : Status{};
      return status ? hosts(at, conditions) : status;
    });
  }
  conditions_.set(both);
  supply_(both, static_cast<bool>(hosts_));
}

void Bulletins::follow() {
  const bool was_cleared =
      std::exchange(times_cleared_, records_.times_cleared()) != records_.times_cleared();
  if (std::exchange(position_, records_.end()) == records_.end() && !was_cleared) return;
  follow_weather();
  if (gauge_.read(records_)) follow_tide();
}

void Bulletins::follow_tide() {
  // A sea of one level needs no clock. One that fails is reported where the core needs it more.
  const Result<double> now = gauge_.still_from() > -infinity ? clock() : infinity;
  is_tide_moving_ = !now || *now < gauge_.still_from();
  const std::optional<Tide> sea = gauge_.stepped_at(now ? *now : infinity);
  if (sea == tide()) return;
  tide_.set(sea);
  snow_.set_tide(sea);
  compose();
}

void Bulletins::follow_weather() {
  if (!renew(value_, records_.find(key_of(PostingKind::weather, conditions_posting)))) return;
  Result<environment::ConditionMap> map = environment::decode_conditions(value_);
  if (!map) {
    complaint_ = "a peer's or a store's condition of the soil is ignored: " + map.error().message;
    return;
  }
  weathers_ = value_.empty() ? nullptr : std::make_shared<const environment::ConditionMap>(*std::move(map));
  compose();
}

void Bulletins::advance(double step, FirstError& errors) {
  follow();
  elapsed_ += step;
  if (is_tide_moving_) follow_tide();
  if (!complaint_.empty()) errors.warn(std::exchange(complaint_, {}));
}

bool is_drowned(const Explosion& explosion, double water) {
  // About twice the crater's radius on land: our estimate.
  return water > std::max(2 * std::cbrt(explosion.tnt), 2 * explosion.crater.radius);
}

double Bulletins::water_at(Vec2 at, const Backend& core) const {
  const Result<double> now = is_tide_moving_ ? clock() : infinity;
  const std::optional<Tide> sea = gauge_.at(now ? *now : infinity);
  double ground = no_height;
  if (!sea || !core.heights({&at, 1}, {&ground, 1})) return 0;
  if (std::isnan(ground)) return infinity;
  return std::max(sea->level - ground, 0.0);
}

void Bulletins::note(const Explosion& explosion, double water) {
  if (bursts_.size() == bursts_kept) bursts_.pop_front();
  bursts_.push_back({explosion.at, explosion.tnt, explosion.height, water});
  ++burst_count_;
}

std::vector<Burst> Bulletins::bursts(Bookmark& bookmark) const {
  const std::uint64_t fresh = burst_count_ - std::exchange(bookmark.bursts, burst_count_);
  return {bursts_.end() - static_cast<std::ptrdiff_t>(std::min<std::uint64_t>(fresh, bursts_.size())),
          bursts_.end()};
}

Result<double> Bulletins::clock() const {
  return clock_ ? read_seconds(Clock{clock_}) : made_at_ + elapsed_;
}

Status Bulletins::check_writing(PostingKind kind) const {
  if (is_client_ && !is_open_to_clients(key_of(kind, 0))) {
    return fail(ErrorCode::invalid_argument,
                {"a client may not change the weather or the time; its authority or a controller may"});
  }
  return read_time(Clock{clock_}).status();
}

Status Bulletins::post(PostingKind kind, std::uint64_t id, std::vector<std::byte> value) {
  if (is_client_ && !is_open_to_clients(key_of(kind, id))) return check_writing(kind);
  if (value.size() > max_record_size)
    return fail(ErrorCode::limit_exceeded, {"a record has at most ", max_record_size, " bytes"});
  const Result<std::uint64_t> time = read_time(Clock{clock_});
  if (!time) return time.status();
  records_.change(key_of(kind, id), std::move(value), {*time, writer()});
  follow();
  return {};
}

Noticeboard::Latest Bulletins::read(Bookmark& bookmark) const {
  Latest latest;
  latest.was_reset =
      std::exchange(bookmark.times_cleared, records_.times_cleared()) != records_.times_cleared();
  if (latest.was_reset) bookmark.position = 0;
  for (const SharedRecord& record : records_.read(bookmark.position)) {
    if (record->key.kind < key_of(PostingKind::weather, 0).kind) continue;
    latest.postings.push_back({static_cast<PostingKind>(record->key.kind), record->key.id, record->value,
                               record->stamp.time, record->stamp.writer});
  }
  return latest;
}

}  // namespace dtc
