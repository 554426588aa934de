// Waves that a ship made t ago have the phase g t^2 / 4r at a distance r, and show where that is stationary
// in t (Kelvin, 1887): on a circle ahead of where they were made. Each leg gives the pattern of a ship that
// kept its velocity, and of that only the waves that were made during the leg. So tracks may curve and stop.

#include "services/sea/wake.hpp"

#include "services/base/box_index.hpp"
#include "services/base/gravity.hpp"
#include "services/sea/stirring.hpp"

namespace dtc::sea {
namespace {

constexpr double wedge = std::numbers::sqrt2 / 4;  // tan 19.47 degrees
constexpr double steepest = 0.2;
// Toward the track, divergent waves shorten without end. They die out at so many to a transverse one.
constexpr double shortest = 24;
constexpr std::size_t batch = 32;
constexpr int most_legs_at_a_place = 32;

/// How far to port of a leg's line another's lies, by the age of the place.
struct Divergence {
  double now = 0;
  double rate = 0;
  double at(double age) const { return now - rate * age; }
};

/// One leg, now. Ages are the s since a wave was made.
struct Pattern {
  Vec2 apex;  // Where the ship would be.
  Vec2 ahead;
  double speed = 0;
  double length = 0;
  double beam = 0;
  double amplitude = 0;
  double transverse = 0;  // The share of it on the track.
  double froth = 0;
  double wavenumber = 0;  // Of the transverse waves.
  double life = 0;
  double start_age = 0;
  double end_age = 0;
  double fade_in = 0;  // s, as is the next.
  double fade_out = 0;
  double run_age = 0;  // Since it got under way.
  Divergence last;
  Divergence next;
  // A ring that holds all of it.
  Vec2 centre;
  double radius = 0;
  double thickness = 0;
  const Shoreline* shore = nullptr;  // Null if no land is near.

  /// The share of what was made at one place that gets to another.
  double passing(Vec2 from, Vec2 to) const { return shore != nullptr ? shore->passing(from, to) : 1; }

  /// m across which the waves die out at the cusp, so far astern.
  double edge_at(double astern) const { return 0.02 * astern + 0.5 / wavenumber; }
  double foam_width(double age) const { return 0.6 * beam * std::sqrt(1 + age / 4); }

  bool reaches(Vec2 at, double margin) const {
    const double distance = dot(at - centre, at - centre);
    return distance < square(radius + thickness + margin) &&
           distance >= square(std::max(radius - thickness - margin, 0.0));
  }

  double weight_at(double age) const {
    if (age >= std::min(start_age, life) || age <= end_age - fade_out) return 0;
    const double share = smoothstep((start_age - age) / fade_in) - smoothstep((end_age - age) / fade_out);
    const double period = 2 * std::numbers::pi * speed / gravity;
    return share * square(1 - square(age / life)) * smoothstep((run_age - age) / period);
  }

  bool add_foam(double astern, double across, double spacing, Ruffle& ruffle) const {
    const double age = astern / speed;
    const double width = foam_width(age);
    if (std::abs(across) >= width + beam) return false;
    // Legs that fade into one another share a line, or a turn would leave a braid.
    const double shift = last.at(age) * (1 - smoothstep((start_age - age) / fade_in)) +
                         next.at(age) * smoothstep((end_age - age) / fade_out);
    const double aside = std::abs(across - std::clamp(shift, -beam, beam));
    if (aside >= width) return false;
    const double weight = weight_at(age);
    if (weight == 0) return false;
    const Vec2 track = apex - ahead * astern;
    ruffle.foam += weight * passing(track, track + left_of(ahead) * across) * froth *
                   smoothstep(2 * astern / length) * std::exp(-6 * age / life) *
                   square(1 - square(aside / width)) * std::min(2 * width / (spacing + 1e-9), 1.0);
    return true;
  }

  /// Returns whether it has anything there.
  bool add(Vec2 at, double spacing, Ruffle& ruffle) const {
    const double astern = dot(apex - at, ahead);
    if (astern <= 1e-6) return false;
    const double across = cross(ahead, at - apex);
    const double aside = std::abs(across);
    bool is_there = add_foam(astern, across, spacing, ruffle);
    const double edge = edge_at(astern);
    const double inside = (wedge * astern - aside) / edge + 0.75;
    if (inside <= 0) return is_there;

    const double outward = std::min(aside / (wedge * astern), 1.0);
    const double root = std::sqrt(1 - square(outward));
    const Vec2 side = left_of(ahead) * (across < 0 ? -1 : 1);
    for (const bool is_divergent : {false, true}) {
      const double run = astern * (3 + (is_divergent ? -root : root)) / 2;
      const double weight = weight_at(run / speed);
      const Vec2 ray = ahead * (run - astern) + side * aside;
      const double range = dtc::length(ray);
      if (weight == 0 || range < 1e-9) continue;
      is_there = true;
      const double k = wavenumber * square(run / (2 * range));
      if (k >= shortest * wavenumber) continue;
      const double shown = resolved(k, spacing);
      if (shown == 0) continue;
      const double share = is_divergent
                               ? outward / 2 * square(square((shortest - k / wavenumber) / (shortest - 1.5)))
                               : std::lerp(transverse, 0.5, square(outward));
      const double full = weight * shown * passing(at - ray, at) * smoothstep(2 * astern / length) *
                          std::min(share * amplitude / std::cbrt(1 + astern / length), steepest / k);
      const double height = full * smoothstep(inside);
      const double cosine = std::cos(k * range);
      const double sine = std::sin(k * range);
      const double frequency = std::sqrt(gravity * k);
      const double rim = inside < 1 ? full * cosine * 6 * inside * (1 - inside) / edge : 0;
      ruffle.height += height * cosine;
      ruffle.slope = ruffle.slope + ray * (height * sine * k / range) - (side + ahead * wedge) * rim;
      ruffle.velocity = ruffle.velocity + with_z(ray * (cosine / range), -sine) * (height * frequency);
      ruffle.velocity.z += speed * wedge * rim;
    }
    return is_there;
  }
};

Divergence divergence_of(const WakeLeg* other, const Pattern& from, double clock) {
  if (other == nullptr) return {};
  const Vec2 apex = other->vessel.at + other->vessel.velocity * (clock - other->start);
  return {cross(from.ahead, apex - from.apex), cross(from.ahead, other->vessel.velocity)};
}

/// The last leg and the next are null unless they join it.
Pattern pattern_of(const WakeLeg* last, const WakeLeg& leg, const WakeLeg* next, double run_start,
                   double clock) {
  const VesselReport& vessel = leg.vessel;
  Pattern p;
  p.speed = length(vessel.velocity);
  p.ahead = vessel.velocity * (1 / p.speed);
  p.start_age = clock - leg.start;
  p.apex = vessel.at + vessel.velocity * p.start_age;
  p.length = vessel.length;
  p.beam = vessel.beam;
  const double froude = p.speed / std::sqrt(gravity * vessel.length);
  p.amplitude = 0.3 * std::sqrt(vessel.beam * vessel.draught) / (1 + square(square(0.4 / froude)));
  p.transverse = 0.4 / (1 + square(froude));
  p.froth = std::min(p.speed / 5, 1.0);
  p.wavenumber = gravity / square(p.speed);
  p.life = wake_life(vessel.length);
  p.end_age = clock - (next ? next->start : leg.confirmed + coasting);
  p.fade_in = leg_interval(vessel.length);
  p.fade_out = next ? leg_interval(next->vessel.length) : p.fade_in;
  p.run_age = clock - run_start;
  p.last = divergence_of(last, p, clock);
  p.next = divergence_of(next, p, clock);

  const double oldest = std::min(p.start_age, p.life);
  const double youngest = std::clamp(p.end_age - p.fade_out, 0.0, oldest);
  p.radius = p.speed * (oldest + youngest) / 8;
  p.centre = p.apex - p.ahead * (3 * p.radius);
  p.thickness = p.speed * (oldest - youngest) / 2 +
                std::max(p.edge_at(p.speed * oldest), p.foam_width(oldest) + p.beam);
  return p;
}

class Wakes final : public Disturbance {
 public:
  Wakes(const WakeTracks& tracks, double clock, std::shared_ptr<const Shoreline> shore)
      : shore_(std::move(shore)) {
    for (const auto& [vessel, legs] : tracks) add_track(vessel, legs, clock);
  }

  bool is_empty() const { return trails_.empty(); }

  void add_to(std::span<WaterSample> samples, std::span<const float> spacings,
              std::uint64_t but_vessel) const override {
    Query query{samples, spacings, but_vessel};
    for (std::size_t first = 0; first < samples.size(); first += batch)
      add_batch(query, first, std::min(batch, samples.size() - first));
  }

 private:
  struct Trail {
    std::uint64_t vessel = 0;
    std::size_t first = 0;  // Of its patterns.
    std::size_t count = 0;
  };
  struct Query {
    std::span<WaterSample> samples;
    std::span<const float> spacings;
    std::uint64_t but_vessel = 0;
    std::vector<std::uint64_t> trails{};
    std::vector<const Pattern*> near{};
  };

  void add_track(std::uint64_t vessel, const std::vector<WakeLeg>& legs, double clock) {
    const std::size_t first = patterns_.size();
    Box2 box = nowhere;
    double run_start = infinity;
    for (std::size_t i = 0; i < legs.size() && legs[i].start < clock; ++i) {
      const WakeLeg& leg = legs[i];
      if (end_of(leg) <= clock || length(leg.vessel.velocity) < least_way) {
        run_start = infinity;
        continue;
      }
      const bool goes_on = i + 1 < legs.size() && legs[i + 1].start <= leg.confirmed + coasting;
      const WakeLeg* last = run_start < infinity ? &legs[i - 1] : nullptr;
      run_start = std::min(run_start, leg.start);
      Pattern& p =
          patterns_.emplace_back(pattern_of(last, leg, goes_on ? &legs[i + 1] : nullptr, run_start, clock));
      if (shore_ && !shore_->is_clear(p.centre, p.radius + p.thickness)) p.shore = shore_.get();
      const Box2 ring = around(p.centre, p.radius + p.thickness);
      box = united(box, ring);
      if (!goes_on) run_start = infinity;
    }
    if (patterns_.size() == first) return;
    index_.insert(box, trails_.size());
    trails_.push_back({vessel, first, patterns_.size() - first});
  }

  /// Neighbours share one search. A place gets the same in any company.
  void add_batch(Query& query, std::size_t first, std::size_t count) const {
    Box2 box = nowhere;
    for (const WaterSample& sample : query.samples.subspan(first, count))
      box = joined(box, plan(sample.position));
    query.trails.clear();
    index_.find(box, query.trails);
    const double margin = length(box.max - box.min) / 2;
    if (query.trails.size() > 16 && margin > 100) {
      for (std::size_t i = first; i < first + count; ++i) add_batch(query, i, 1);
      return;
    }
    std::ranges::sort(query.trails);
    query.near.clear();
    for (const std::uint64_t index : query.trails) {
      const Trail& trail = trails_[index];
      if (query.but_vessel != 0 && trail.vessel == query.but_vessel) continue;
      for (const Pattern& pattern : std::span(patterns_).subspan(trail.first, trail.count)) {
        if (pattern.reaches(centre_of(box), margin)) query.near.push_back(&pattern);
      }
    }
    if (query.near.empty()) return;
    for (std::size_t i = first; i < first + count; ++i)
      add_one(query.near, query.spacings.empty() ? 0 : query.spacings[i], query.samples[i]);
  }

  static void add_one(std::span<const Pattern* const> near, double spacing, WaterSample& sample) {
    if (sample.presence != WaterPresence::open) return;
    const Vec2 at = plan(sample.position);
    Ruffle ruffle;
    int count = 0;
    for (const Pattern* pattern : near) {
      if (pattern->reaches(at, 0) && pattern->add(at, spacing, ruffle) && ++count == most_legs_at_a_place)
        break;
    }
    if (count > 0) ruffle.add_to(sample);
  }

  std::shared_ptr<const Shoreline> shore_;
  std::vector<Pattern> patterns_;
  std::vector<Trail> trails_;
  BoxIndex index_;
};

}  // namespace

double wake_life(double length) {
  return std::clamp(30 * std::sqrt(length), 60.0, 240.0);
}

double leg_interval(double length) {
  return wake_life(length) / 96;
}

double end_of(const WakeLeg& leg) {
  return leg.confirmed + coasting + leg_interval(leg.vessel.length) + wake_life(leg.vessel.length);
}

std::shared_ptr<const Disturbance> wakes_at(const WakeTracks& tracks, double clock,
                                            std::shared_ptr<const Shoreline> shore) {
  auto wakes = std::make_shared<const Wakes>(tracks, clock, std::move(shore));
  return wakes->is_empty() ? nullptr : wakes;
}

}  // namespace dtc::sea
