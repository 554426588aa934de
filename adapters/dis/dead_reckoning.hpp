#pragma once

#include <cstdint>
#include <optional>

#include <dtc/dis/pdu.hpp>

namespace dtc::dis {

/// A body in geocentric coordinates.
struct Stance {
  Vec3 location;
  Quaternion orientation;  ///< From the body's axes to the geocentric ones.
};

Quaternion to_quaternion(const Euler& angles);

/// Where its algorithm puts an entity so many seconds later. One that is frozen stays, and so does one with
/// an unknown algorithm.
Stance extrapolate(const EntityState& state, double seconds);

/// Follows one entity on the receiver's clock. It places each state at the moment that its timestamp gives,
/// by the least delay seen so far, so that jitter in the network does not make the entity surge.
class Reckoner {
 public:
  /// A correction is spread over `smoothing` seconds, unless it is over `max_correction` metres.
  explicit Reckoner(double smoothing = 0.5, double max_correction = 20)
      : smoothing_(smoothing), max_correction_(max_correction) {}

  enum class Outcome : std::uint8_t {
    followed,
    jumped,  ///< The first state, or one too far from the prediction.
    stale,   ///< Overtaken by a later one, or a repeat, and ignored.
  };
  Outcome hear(const EntityState& state, std::uint32_t timestamp, double now);

  Stance at(double now) const;
  const EntityState& state() const { return state_; }

 private:
  /// When the sender made a state, by our clock.
  double moment_of(double since_last, double now) const;

  double smoothing_;
  double max_correction_;
  EntityState state_;
  std::optional<std::uint32_t> timestamp_;
  double made_ = 0;
  double heard_ = 0;
  Stance error_;  ///< Of what was shown when `state_` came.
};

}  // namespace dtc::dis
