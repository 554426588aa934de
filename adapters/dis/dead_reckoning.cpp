#include "adapters/dis/dead_reckoning.hpp"

#include "adapters/dis/rotation.hpp"

namespace dtc::dis {
namespace {

/// s. A state that seems later than this, or older than the last by more, shows that its sender's clock was
/// set or has paused.
constexpr double max_delay = 2;
constexpr double max_drift = 1e-3;  // Of a sender's clock against ours.

struct Terms {
  bool rotates;
  bool accelerates;
  bool in_body;
};
/// From `Reckoning::fpw` on.
constexpr std::array<Terms, 8> algorithms{{{false, false, false},
                                           {true, false, false},
                                           {true, true, false},
                                           {false, true, false},
                                           {false, false, true},
                                           {true, false, true},
                                           {true, true, true},
                                           {false, true, true}}};

/// The integral from 0 to t of exp([w]s) (v + a s): the way of a body that turns, in its first axes.
Vec3 way_in_turn(const Vec3& v, const Vec3& a, const Vec3& w, double t) {
  const double rate = length(w);
  const double angle = rate * t;
  const Vec3 straight = v * t + a * (t * t / 2);
  // The closed form loses its digits here.
  if (std::abs(angle) < 1e-3) return straight + cross(w, v * (t * t / 2) + a * (t * t * t / 3));
  const Vec3 axis = w * (1 / rate);
  const double sine = std::sin(angle);
  const double cosine = std::cos(angle);
  const Vec3 level = v * (sine / rate) + a * ((cosine + angle * sine - 1) / square(rate));
  const Vec3 turned = v * ((1 - cosine) / rate) + a * ((sine - angle * cosine) / square(rate));
  return level + axis * dot(axis, straight - level) + cross(axis, turned);
}

}  // namespace

Quaternion to_quaternion(const Euler& angles) {
  return composed(composed(rotation_by({0, 0, angles.psi}), rotation_by({0, angles.theta, 0})),
                  rotation_by({angles.phi, 0, 0}));
}

Stance extrapolate(const EntityState& state, double seconds) {
  const Stance start{state.location, to_quaternion(state.orientation)};
  const bool moves = state.reckoning >= Reckoning::fpw && state.reckoning <= Reckoning::fvb;
  if (!moves || (state.appearance & EntityState::frozen) != 0) return start;
  const Terms terms =
      algorithms.at(static_cast<std::size_t>(state.reckoning) - static_cast<std::size_t>(Reckoning::fpw));
  const Vec3 acceleration = terms.accelerates ? state.acceleration : Vec3{};
  const Vec3 way = terms.in_body ? basis_of(start.orientation) * way_in_turn(state.velocity, acceleration,
                                                                             state.angular_velocity, seconds)
                                 : state.velocity * seconds + acceleration * (seconds * seconds / 2);
  const Vec3 turn = terms.rotates ? state.angular_velocity * seconds : Vec3{};
  return {start.location + way, composed(start.orientation, rotation_by(turn))};
}

double Reckoner::moment_of(double since_last, double now) const {
  const double expected = made_ + since_last * (1 + max_drift);
  return since_last > 0 && now - expected <= max_delay ? std::min(expected, now) : now;
}

Reckoner::Outcome Reckoner::hear(const EntityState& state, std::uint32_t timestamp, double now) {
  const bool first = !timestamp_;
  const double since_last = first ? 0 : seconds_between(*timestamp_, timestamp);
  const bool recent = !first && now - heard_ <= max_delay;
  // Some senders never set the timestamp, so an equal one does not prove a repeat.
  const bool repeat = since_last == 0 && state.location == state_.location &&
                      state.orientation == state_.orientation && state.velocity == state_.velocity &&
                      state.appearance == state_.appearance;
  if (recent && (repeat || (since_last < 0 && since_last >= -max_delay))) return Outcome::stale;

  const Stance shown = at(now);
  made_ = moment_of(since_last, now);
  heard_ = now;
  timestamp_ = timestamp;
  state_ = state;
  const Stance wanted = extrapolate(state_, now - made_);
  error_ = {shown.location - wanted.location, composed(shown.orientation, reversed(wanted.orientation))};
  if (!first && length(error_.location) <= max_correction_) return Outcome::followed;
  error_ = {};
  return Outcome::jumped;
}

Stance Reckoner::at(double now) const {
  const Stance wanted = extrapolate(state_, now - made_);
  if (now - heard_ >= smoothing_) return wanted;
  const double share = now > heard_ ? 1 - (now - heard_) / smoothing_ : 1;
  return {wanted.location + error_.location * share,
          composed(rotation_by(turn_of(error_.orientation) * share), wanted.orientation)};
}

}  // namespace dtc::dis
