#pragma once

// The records of an Environmental Process that tell of smoke and flares.

#include <optional>

#include <dtc/dis/pdu.hpp>

namespace dtc::dis {

/// A COMBIC or a Flare State record.
struct SourceState {
  bool is_flare = false;
  std::uint32_t age = 0;  ///< s
  EntityType source;
  std::uint32_t sources = 1;
  std::uint32_t intensity = 0;  ///< cd, of a flare.
  double duration = 0;          ///< s, of a barrage.
  std::uint16_t geometry = 0;   ///< The index of the record that places it.
};

struct ProcessContent {
  std::optional<SourceState> state;
  std::optional<Vec3> place;  ///< Of its source. Geocentric, as is the next.
  std::optional<Vec3> velocity;
};

/// Passes over records of other types. Nothing, if one of ours is cut short or is not finite.
std::optional<ProcessContent> content_of(const EnvironmentalProcess& process);
/// A state record and a point. The content must have both.
std::vector<EnvironmentRecord> records_of(ProcessContent content);

}  // namespace dtc::dis
