#include "services/sea/stirring_book.hpp"

#include "proto/stirring.pb.h"
#include "services/base/gravity.hpp"
#include "services/base/hash.hpp"
#include "services/base/record_bytes.hpp"
#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::sea {
namespace {

constexpr double farthest = 1e9;     // m
constexpr double longest_leg = 20;   // s, as are the next two.
constexpr double confirming = 0.99;  // Frames that add up to a second may fall short of it.
constexpr double most_skew = 60;     // By which a writer's clock may be ahead.
constexpr std::size_t most_legs = 256;

Status validate(const VesselReport& vessel) {
  const Status status = first_failure({check_range("x", vessel.at.x, -farthest, farthest),
                                       check_range("y", vessel.at.y, -farthest, farthest),
                                       check_range("velocity.x", vessel.velocity.x, -200, 200),
                                       check_range("velocity.y", vessel.velocity.y, -200, 200),
                                       check_range("length", vessel.length, least_vessel, 4000),
                                       check_range("beam", vessel.beam, least_vessel, 4000),
                                       check_range("draught", vessel.draught, 0, 4000)});
  if (status) return {};
  return fail(status.error().code, {"vessel ", vessel.id, ": ", status.error().message});
}

Status validate(const Splash& splash) {
  return first_failure({check_range("a splash's x", splash.at.x, -farthest, farthest),
                        check_range("a splash's y", splash.at.y, -farthest, farthest),
                        check_range("a splash's radius", splash.radius, 0.02, 500),
                        check_range("a splash's depth", splash.depth, 0, 500),
                        check_range("a splash's spout", splash.spout, 0, 5000)});
}

wire::StirringRecord record_of(Vec2 at, double start) {
  wire::StirringRecord record;
  record.set_start(start);
  record.set_x(at.x);
  record.set_y(at.y);
  return record;
}

std::vector<std::byte> encode(const WakeLeg& leg) {
  wire::StirringRecord record = record_of(leg.vessel.at, leg.start);
  auto& out = *record.mutable_leg();
  out.set_vessel(leg.vessel.id);
  out.set_confirmed(static_cast<float>(leg.confirmed - leg.start));
  out.set_velocity_x(static_cast<float>(leg.vessel.velocity.x));
  out.set_velocity_y(static_cast<float>(leg.vessel.velocity.y));
  out.set_length(static_cast<float>(leg.vessel.length));
  out.set_beam(static_cast<float>(leg.vessel.beam));
  out.set_draught(static_cast<float>(leg.vessel.draught));
  return bytes_of(record);
}

std::vector<std::byte> encode(const Splash& splash, double start) {
  wire::StirringRecord record = record_of(splash.at, start);
  record.mutable_splash()->set_radius(splash.radius);
  record.mutable_splash()->set_depth(splash.depth);
  record.mutable_splash()->set_spout(splash.spout);
  return bytes_of(record);
}

bool is_shared(std::uint64_t key) {
  return key % 2 == 0;
}

bool is_under_way(const VesselReport& vessel) {
  return length(vessel.velocity) >= least_way;
}

/// Whether the leg is still right to within a small part of a wave, and of the beam.
bool foretells(const WakeLeg& leg, const VesselReport& vessel, double clock) {
  const VesselReport& first = leg.vessel;
  const double error = length(first.at + first.velocity * (clock - leg.start) - vessel.at) +
                       length(first.velocity - vessel.velocity) * leg_interval(first.length);
  return error <
         std::max(std::min(0.2 * dot(first.velocity, first.velocity) / gravity, first.beam / 4), 0.05);
}

}  // namespace

std::uint64_t StirringBook::free_key(std::uint64_t writer, bool shared) {
  if (!shared) return 2 * ++unshared_ + 1;
  while (free_keys_.empty()) {
    const std::uint64_t key = Hasher().text("stirring").word(writer).word(own_keys_.size()).value() << 1U;
    own_keys_.insert(key);
    if (!held_.contains(key)) free_keys_.insert(key);
  }
  return *free_keys_.begin();
}

Status StirringBook::publish(Noticeboard& board, std::uint64_t key, const std::vector<std::byte>& value,
                             double clock) {
  if (is_shared(key)) {
    if (Status status = board.post(PostingKind::effect, key, value); !status) return status;
  }
  return take(key, value, clock);
}

Status StirringBook::report(Noticeboard& board, std::span<const VesselReport> vessels, double clock) {
  if (Status status = check_batch(vessels.size()); !status) return status;
  forget_ended(clock);
  std::unordered_set<std::uint64_t> newcomers;
  for (const VesselReport& vessel : vessels) {
    if (Status status = validate(vessel); !status) return status;
    if (!is_under_way(vessel) || tracks_.contains(vessel.id)) continue;
    newcomers.insert(vessel.id);
    if (tracks_.size() + newcomers.size() > max_vessels)
      return fail(ErrorCode::limit_exceeded, {"at most ", max_vessels, " vessels may have wakes"});
  }
  for (const VesselReport& vessel : vessels) {
    if (Status status = follow(board, vessel, clock); !status) return status;
  }
  return {};
}

Status StirringBook::follow(Noticeboard& board, const VesselReport& vessel, double clock) {
  const WakeLeg* last = nullptr;
  if (const auto track = tracks_.find(vessel.id); track != tracks_.end()) {
    // Another host that reports it may have a clock that is a little ahead.
    const auto after = std::ranges::upper_bound(track->second, clock + 1, {}, &WakeLeg::start);
    if (after != track->second.begin() && clock <= after[-1].confirmed + coasting) last = &after[-1];
  }
  if (!is_under_way(vessel) && (!last || !is_under_way(last->vessel))) return {};
  const double age = last ? clock - last->start : infinity;
  const bool goes_on = last && (age < leg_interval(last->vessel.length) ||
                                (age < longest_leg && foretells(*last, vessel, clock)));
  if (!goes_on)
    return publish(board, free_key(board.writer(), vessel.shared), encode(WakeLeg{vessel, clock, clock}),
                   clock);
  if (clock - last->confirmed < confirming) return {};
  return publish(board, last->key, encode(WakeLeg{last->vessel, last->start, clock}), clock);
}

Status StirringBook::splash(Noticeboard& board, const Splash& splash, double clock) {
  if (Status status = validate(splash); !status) return status;
  forget_ended(clock);
  if (splashes_.size() >= max_splashes)
    return fail(ErrorCode::limit_exceeded, {"at most ", max_splashes, " splashes may be under way"});
  return publish(board, free_key(board.writer(), splash.shared), encode(splash, clock), clock);
}

Status StirringBook::take(std::uint64_t key, std::span<const std::byte> value, double clock) {
  wire::StirringRecord record;
  if (!parse(value, record)) return damaged_record();
  const Vec2 at{record.x(), record.y()};
  const double start = record.start();
  Status status = check_range("its start", start, -1e14, 1e14);
  if (record.has_leg()) {
    const auto& in = record.leg();
    const VesselReport vessel{in.vessel(),   at,        {in.velocity_x(), in.velocity_y()},
                              in.length(),   in.beam(), in.draught(),
                              is_shared(key)};
    status = first_failure(
        {status, validate(vessel), check_range("its duration", in.confirmed(), 0, longest_leg)});
    if (status) hold({vessel, start, start + in.confirmed(), key}, clock);
  } else if (record.has_splash()) {
    const auto& in = record.splash();
    const Splash splash{at, in.radius(), in.depth(), in.spout(), is_shared(key)};
    status = first_failure({status, validate(splash)});
    if (status) hold({splash, start}, key, clock);
  } else if (status) {
    drop(key);  // It was deleted, or is of a later version's kind.
  }
  if (status) return {};
  return Error{ErrorCode::bad_message, status.error().message};
}

void StirringBook::hold(const WakeLeg& leg, double clock) {
  drop(leg.key);
  if (end_of(leg) <= clock || leg.start > clock + most_skew) return;
  if (tracks_.size() >= 2 * max_vessels && !tracks_.contains(leg.vessel.id)) return;
  std::vector<WakeLeg>& legs = tracks_[leg.vessel.id];
  const auto order = [](const WakeLeg& each) { return std::pair(each.start, each.key); };
  legs.insert(std::ranges::upper_bound(legs, order(leg), {}, order), leg);
  held_[leg.key] = {leg.vessel.id, true, leg.start, end_of(leg)};
  free_keys_.erase(leg.key);
  if (legs.size() > most_legs) drop(legs.front().key);
}

void StirringBook::hold(const TimedSplash& splash, std::uint64_t key, double clock) {
  drop(key);
  if (end_of(splash) <= clock || splash.start > clock + most_skew || splashes_.size() >= 2 * max_splashes)
    return;
  const std::uint64_t id = Hasher().word(key).number(splash.start).value();
  splashes_[id] = splash;
  held_[key] = {id, false, splash.start, end_of(splash)};
  free_keys_.erase(key);
}

void StirringBook::drop(std::uint64_t key) {
  const auto held = held_.extract(key);
  if (held.empty()) return;
  if (own_keys_.contains(key)) free_keys_.insert(key);
  if (!held.mapped().is_leg) {
    splashes_.erase(held.mapped().id);
    return;
  }
  std::vector<WakeLeg>& legs = tracks_.at(held.mapped().id);
  std::erase_if(legs, [&](const WakeLeg& leg) { return leg.key == key; });
  if (legs.empty()) tracks_.erase(held.mapped().id);
}

void StirringBook::forget_ended(double clock) {
  if (std::abs(clock - last_sweep_) < 1) return;
  last_sweep_ = clock;
  std::vector<std::uint64_t> ended;
  for (const auto& [key, held] : held_) {
    if (held.end <= clock || held.start > clock + most_skew) ended.push_back(key);
  }
  for (const std::uint64_t key : ended) drop(key);
}

}  // namespace dtc::sea
