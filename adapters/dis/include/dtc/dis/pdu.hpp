#pragma once

// The protocol data units (PDUs) of IEEE 1278.1, versions 6 and 7, that concern the ground and the air.
// Places and velocities are geocentric (WGS 84), in metres; a body's axes are x forward, y right and z down.

#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include <dtc/geometry.hpp>
#include <dtc/result.hpp>

namespace dtc::dis {

/// The longest PDU that may be sent. Longer ones are read.
inline constexpr std::size_t max_pdu_size = 8192;
/// In a receiver's id: every site, application or entity.
inline constexpr std::uint16_t everyone = 0xFFFF;

/// One program in an exercise.
struct Simulator {
  std::uint16_t site = 0;
  std::uint16_t application = 0;
  friend auto operator<=>(const Simulator&, const Simulator&) = default;
};

/// Of an entity, an event or an object.
struct EntityId {
  Simulator simulator;
  std::uint16_t number = 0;
  friend auto operator<=>(const EntityId&, const EntityId&) = default;
};

struct EntityType {
  std::uint8_t kind = 0;
  std::uint8_t domain = 0;
  std::uint16_t country = 0;
  std::uint8_t category = 0;
  std::uint8_t subcategory = 0;
  std::uint8_t specific = 0;
  std::uint8_t extra = 0;
  friend bool operator==(const EntityType&, const EntityType&) = default;
};

/// Radians about z, then y, then x, from the geocentric axes to a body's.
struct Euler {
  double psi = 0;
  double theta = 0;
  double phi = 0;
  friend bool operator==(const Euler&, const Euler&) = default;
};

/// Fixed or rotating; by position and velocity, or with acceleration; in the world's axes or the body's.
enum class Reckoning : std::uint8_t { other, still, fpw, rpw, rvw, fvw, fpb, rpb, rvb, fvb };

struct ArticulatedPart {
  std::uint8_t change = 0;
  std::uint16_t attached_to = 0;
  std::uint32_t type = 0;
  double value = 0;
};

struct EntityState {
  EntityId id;
  std::uint8_t force = 0;
  EntityType type;
  EntityType alternative_type;
  Vec3 velocity;
  Vec3 location;
  Euler orientation;
  std::uint32_t appearance = 0;
  Reckoning reckoning = Reckoning::still;
  Vec3 acceleration;
  Vec3 angular_velocity;  ///< rad/s about the body's axes.
  std::uint8_t character_set = 1;
  std::string marking;  ///< Up to 11 bytes.
  std::uint32_t capabilities = 0;
  std::vector<ArticulatedPart> parts;

  static constexpr std::uint32_t frozen = 1U << 21U;  ///< Bits of `appearance`.
  static constexpr std::uint32_t deactivated = 1U << 23U;
};

/// What changes often, for an entity whose `EntityState` is known.
struct EntityUpdate {
  EntityId id;
  Vec3 velocity;
  Vec3 location;
  Euler orientation;
  std::uint32_t appearance = 0;
  std::vector<ArticulatedPart> parts;
};

struct Detonation {
  /// Version 6 has only the first.
  enum class Descriptor : std::uint8_t { munition, expendable, explosion };

  EntityId source;
  EntityId target;
  EntityId exploding;
  EntityId event;
  Vec3 velocity;
  Vec3 location;
  Descriptor descriptor = Descriptor::munition;
  EntityType type;
  std::uint16_t warhead = 0;  ///< These four are a munition's,
  std::uint16_t fuse = 0;
  std::uint16_t quantity = 1;
  std::uint16_t rate = 0;
  std::uint16_t material = 0;  ///< and these two an explosion's.
  double tnt = 0;              ///< kg
  Vec3 location_on_target;
  std::uint8_t result = 0;
  std::vector<ArticulatedPart> parts;
};

struct ClockTime {
  std::uint32_t hour = 0;       ///< Since 1970.
  std::uint32_t past_hour = 0;  ///< As a timestamp.
};

struct StartResume {
  EntityId origin;
  EntityId receiver;
  ClockTime real_time;  ///< When it takes effect.
  ClockTime simulation_time;
  std::uint32_t request = 0;
};

struct StopFreeze {
  EntityId origin;
  EntityId receiver;
  ClockTime real_time;
  std::uint8_t reason = 0;
  std::uint8_t frozen_behaviour = 0;
  std::uint32_t request = 0;
};

struct Acknowledge {
  EntityId origin;
  EntityId receiver;
  std::uint16_t subject = 0;   ///< 3 for Start/Resume, 4 for Stop/Freeze.
  std::uint16_t response = 0;  ///< 1 is "able to comply".
  std::uint32_t request = 0;
};

struct FixedDatum {
  std::uint32_t id = 0;
  std::uint32_t value = 0;
};

struct VariableDatum {
  std::uint32_t id = 0;
  std::vector<std::byte> value;
};

struct Data {
  EntityId origin;
  EntityId receiver;
  std::uint32_t request = 0;
  std::vector<FixedDatum> fixed;
  std::vector<VariableDatum> variable;
};

struct EnvironmentRecord {
  std::uint32_t type = 0;
  std::uint8_t index = 0;
  std::vector<std::byte> body;
};

struct EnvironmentalProcess {
  EntityId id;
  EntityType type;
  std::uint8_t model = 0;
  std::uint8_t status = 0;
  std::uint16_t sequence = 0;
  std::vector<EnvironmentRecord> records;

  static constexpr std::uint8_t last = 1;  ///< Bits of `status`.
  static constexpr std::uint8_t active = 2;
  static constexpr std::uint16_t unsequenced = 0xFFFF;
};

/// One axis of a whole grid, and the stretch of it that a PDU has.
struct GridAxis {
  double initial = 0;
  double final = 0;
  std::uint16_t domain_points = 1;
  std::uint8_t interleaf = 1;
  std::uint16_t points = 1;  ///< In this PDU,
  std::uint16_t first = 0;   ///< from this index on.
  /// For an irregular axis, one for each of `points`. Its coordinate is that times the scale, plus the
  /// offset.
  std::vector<std::uint16_t> places;
  double scale = 1;
  double offset = 0;
};

/// One component of a grid's values.
struct GridValues {
  enum class Form : std::uint8_t { octets, scaled, floats };

  std::uint16_t sample_type = 0;
  Form form = Form::floats;
  double scale =
      1;  ///< Of scaled values, which are whole numbers up to 65,535: each times this, plus the next.
  double offset = 0;
  std::vector<double> values;  ///< As they are on the wire.
};

struct GriddedData {
  enum class Coordinates : std::uint16_t { east_north_up, east_north_down, lat_lon_height, lat_lon_depth };

  EntityId id;
  std::uint16_t field = 0;
  std::uint16_t number = 1;  ///< Of this PDU,
  std::uint16_t total = 1;   ///< among so many.
  Coordinates coordinates = Coordinates::east_north_up;
  std::uint8_t updated = 0;  ///< 1 if the axes differ from those of the last sample.
  EntityType type;
  Euler orientation;
  ClockTime sample_time;
  std::uint32_t total_values = 0;
  std::vector<GridAxis> axes;
  std::vector<GridValues> components;
};

struct ObjectType {
  std::uint8_t domain = 0;
  std::uint8_t kind = 0;
  std::uint8_t category = 0;
  std::uint8_t subcategory = 0;
};

/// What point and linear objects share.
struct ObjectHead {
  EntityId id;
  EntityId referenced;
  std::uint16_t update = 0;
  std::uint8_t force = 0;
  ObjectType type;
  Simulator requester;
  Simulator receiver;
};

struct PointObject {
  ObjectHead head;
  std::uint8_t modified = 0;
  Vec3 location;
  Euler orientation;
  std::uint32_t specific_appearance = 0;
  std::uint16_t general_appearance = 0;
};

/// Its sizes are in metres, and version 6 sends whole ones.
struct Segment {
  std::uint8_t number = 0;
  std::uint8_t modified = 0;
  std::uint16_t general_appearance = 0;
  std::uint32_t specific_appearance = 0;
  Vec3 location;
  Euler orientation;
  double length = 0;
  double width = 0;
  double height = 0;
  double depth = 0;
};

struct LinearObject {
  ObjectHead head;
  std::vector<Segment> segments;
};

using Body = std::variant<EntityState, EntityUpdate, Detonation, StartResume, StopFreeze, Acknowledge, Data,
                          EnvironmentalProcess, PointObject, LinearObject, GriddedData>;

struct Pdu {
  std::uint8_t version = 7;
  std::uint8_t exercise = 1;
  std::uint32_t timestamp = 0;
  Body body;
};

/// Seconds past the hour.
double seconds_of(std::uint32_t timestamp);
/// A relative timestamp, which leaves out the whole hours.
std::uint32_t timestamp_of(double seconds);
/// From the first to the second, within half an hour either way.
double seconds_between(std::uint32_t first, std::uint32_t second);

/// Each PDU counts in one of `read` to `bad_values`.
struct ReadCounts {
  std::uint64_t datagrams = 0;
  std::uint64_t bundles = 0;  ///< Datagrams with several PDUs.
  std::uint64_t read = 0;
  std::uint64_t other_versions = 0;  ///< Such as what is not DIS at all. The rest of the datagram is dropped.
  std::uint64_t other_exercises = 0;
  std::uint64_t unknown_pdus = 0;   ///< Of a type that is not in `Body`.
  std::uint64_t wrong_lengths = 0;  ///< Longer than the datagram, or shorter than its fields.
  std::uint64_t bad_values = 0;     ///< With a number that is not finite, or a grid of an unknown form.
  std::uint64_t unknown_records =
      0;  ///< Variable parameters that are no articulated parts, and were skipped.
};

/// The sound PDUs of an exercise, or of any if that is zero. It takes any bytes, and counts what it leaves.
std::vector<Pdu> read_datagram(std::span<const std::byte> datagram, std::uint8_t exercise,
                               ReadCounts& counts);

/// Fails for what its version cannot hold, and past `max_pdu_size`.
Result<std::vector<std::byte>> write_pdu(const Pdu& pdu);

}  // namespace dtc::dis
