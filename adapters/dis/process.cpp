#include "adapters/dis/process.hpp"

#include <array>

#include "adapters/dis/wire.hpp"

namespace dtc::dis {
namespace {

constexpr std::uint32_t combic_state = 0x100;
constexpr std::uint32_t flare_state = 0x103;
constexpr std::uint32_t bounding_sphere = 0x00010000;
constexpr std::uint32_t still_point = 0x000A0000;
constexpr std::uint32_t moving_point = 0x0A000000;
constexpr std::uint32_t gaussian_puff = 0x70000000;

/// Each starts with a place: bounds, points, lines, spheres, ellipsoids, cones, boxes, a plume and a puff.
constexpr auto geometries = std::to_array<std::uint32_t>(
    {bounding_sphere, still_point, moving_point, 0x000C0000, 0x0C000000, 0x000D0000, 0x0D000000, 0x00100000,
     0x10000000, 0x00300000, 0x30000000, 0x00500000, 0x50000000, 0x05000000, 0x60000000, gaussian_puff});

void lay_out(auto& wire, SourceState& state) {
  EntityType& t = state.source;
  wire.numbers(state.age, t.kind, t.domain, t.country, t.category, t.subcategory, t.specific, t.extra);
  if (state.is_flare) wire.numbers(state.intensity);
  wire.numbers(state.sources, state.geometry);
  if (state.is_flare) return;
  wire.pad(10);  // With COMBIC's own number for the source, and the rate of a barrage.
  wire.floats(state.duration);
  wire.pad(20);  // Its lengths, and the velocity of the detonation.
}

void lay_out(auto& wire, ProcessContent& content) {
  wire.doubles(content.place->x, content.place->y, content.place->z);
  if (content.velocity) wire.floats(content.velocity->x, content.velocity->y, content.velocity->z);
}

EnvironmentRecord record_of(std::uint32_t type, std::uint8_t index, auto& fields) {
  WireWriter wire;
  lay_out(wire, fields);
  wire.pad(padding_for(wire.written().size(), 8));
  return {type, index, std::move(wire.written())};
}

}  // namespace

std::optional<ProcessContent> content_of(const EnvironmentalProcess& process) {
  ProcessContent content;
  for (const EnvironmentRecord& record : process.records) {
    if (content.state || (record.type != combic_state && record.type != flare_state)) continue;
    WireReader wire(record.body);
    content.state = SourceState{.is_flare = record.type == flare_state};
    lay_out(wire, *content.state);
    if (!wire.whole() || !wire.finite()) return std::nullopt;
  }
  const auto rank = [&](const EnvironmentRecord& record) {
    if (std::ranges::count(geometries, record.type) == 0) return 0;
    if (record.type == bounding_sphere) return 1;
    return content.state && content.state->geometry == record.index ? 3 : 2;
  };
  const auto geometry = std::ranges::max_element(process.records, {}, rank);
  if (geometry == process.records.end() || rank(*geometry) == 0) return content;
  WireReader wire(geometry->body);
  if (geometry->type == gaussian_puff) wire.pad(24);  // Where it is now; then comes its origin.
  content.place = Vec3{};
  if (geometry->type == moving_point) content.velocity = Vec3{};
  lay_out(wire, content);
  return wire.whole() && wire.finite() ? std::optional(content) : std::nullopt;
}

std::vector<EnvironmentRecord> records_of(ProcessContent content) {
  content.state->geometry = 1;
  return {record_of(content.state->is_flare ? flare_state : combic_state, 0, *content.state),
          record_of(content.velocity ? moving_point : still_point, 1, content)};
}

}  // namespace dtc::dis
