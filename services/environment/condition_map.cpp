#include "services/environment/condition_map.hpp"

#include "proto/environment.pb.h"
#include "services/base/record_bytes.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::environment {
namespace {

constexpr std::uint32_t deepest_frost = 100'000;  // cm

std::size_t nearest(double steps, std::uint32_t count) {
  return steps > 0 ? static_cast<std::size_t>(std::min(steps, count - 1.0)) : 0;
}

}  // namespace

std::size_t CellLayout::index_at(Vec2 place) const {
  return nearest((place.y - corner.y) / size.y, rows) * columns +
         nearest((place.x - corner.x) / size.x, columns);
}

Vec2 CellLayout::centre(std::size_t index) const {
  const std::size_t row = index / columns;
  return corner + Vec2{(static_cast<double>(index % columns) + 0.5) * size.x,
                       (static_cast<double>(row) + 0.5) * size.y};
}

void encode(const CellLayout& layout, wire::CellLayout& out) {
  out.set_west(layout.corner.x);
  out.set_south(layout.corner.y);
  out.set_width(layout.size.x);
  out.set_length(layout.size.y);
  out.set_columns(layout.columns);
  out.set_rows(layout.rows);
}

Result<CellLayout> decode(const wire::CellLayout& in) {
  const CellLayout layout{{in.west(), in.south()}, {in.width(), in.length()}, in.columns(), in.rows()};
  if (finite(layout.corner) && finite(layout.size) && layout.size.x > 0 && layout.size.y > 0 &&
      layout.count() > 0)
    return layout;
  return damaged_record();
}

std::vector<std::byte> encode(const ConditionMap& map) {
  wire::ConditionRecord record;
  bool is_even = true;
  for (const Condition& condition : map.conditions) {
    record.add_wetness(2 * static_cast<std::uint32_t>(std::lround(condition.wetness * 50)));
    record.add_frost(static_cast<std::uint32_t>(std::lround(condition.frost_depth * 100)));
    is_even = is_even && *record.wetness().rbegin() == record.wetness(0) &&
              *record.frost().rbegin() == record.frost(0);
  }
  if (is_even) {
    if (record.wetness(0) == 0 && record.frost(0) == 0) return {};
    record.mutable_wetness()->Truncate(1);
    record.mutable_frost()->Truncate(1);
  }
  encode(is_even ? CellLayout{} : map.layout, *record.mutable_layout());
  return bytes_of(record);
}

Result<ConditionMap> decode_conditions(std::span<const std::byte> value) {
  if (value.empty()) return ConditionMap{};
  wire::ConditionRecord record;
  if (!parse(value, record)) return damaged_record();
  const Result<CellLayout> layout = decode(record.layout());
  if (!layout || record.wetness_size() != record.frost_size() ||
      static_cast<std::size_t>(record.frost_size()) != layout->count())
    return damaged_record();
  ConditionMap map{*layout, {}};
  for (int i = 0; i < record.frost_size(); ++i) {
    if (record.wetness(i) > 100 || record.frost(i) > deepest_frost) return damaged_record();
    map.conditions.push_back({record.wetness(i) / 100.0, record.frost(i) / 100.0});
  }
  return map;
}

}  // namespace dtc::environment
