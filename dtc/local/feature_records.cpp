#include "dtc/local/feature_records.hpp"

#include <proto/feature.pb.h>

#include "services/base/hash.hpp"
#include "services/base/record_bytes.hpp"
#include "services/base/text.hpp"

namespace dtc {
namespace {

using WireOpenings = google::protobuf::RepeatedPtrField<wire::Opening>;

std::vector<std::byte> bytes_of(auto& record, std::optional<Vec2> near) {
  if (near) {
    record.mutable_nearby()->set_x(near->x);
    record.mutable_nearby()->set_y(near->y);
  }
  return dtc::bytes_of(record);
}

void write(const Opening& opening, wire::Opening& out) {
  out.set_x(opening.at.x);
  out.set_y(opening.at.y);
  out.set_width(opening.width);
  out.set_height(opening.height);
}

Opening read(const wire::Opening& in) {
  return {{in.x(), in.y()}, in.width(), in.height()};
}

std::vector<Opening> read(const WireOpenings& in) {
  std::vector<Opening> openings;
  for (const wire::Opening& opening : in) openings.push_back(read(opening));
  return openings;
}

void write(std::span<const Vec2> points, wire::Ring& out) {
  for (const Vec2 point : points) {
    out.add_coordinates(point.x);
    out.add_coordinates(point.y);
  }
}

std::vector<Vec2> read(const wire::Ring& in) {
  std::vector<Vec2> points;
  for (int i = 1; i < in.coordinates_size(); i += 2)
    points.push_back({in.coordinates(i - 1), in.coordinates(i)});
  return points;
}

Feature read(FeatureId id, const wire::Feature& in) {
  std::vector<std::vector<Vec2>> holes;
  for (const wire::Ring& hole : in.holes()) holes.push_back(read(hole));
  return {id,
          static_cast<FeatureKind>(std::min(in.kind(), 255U)),
          static_cast<FeatureForm>(std::min(in.form(), 255U)),
          read(in.points()),
          std::move(holes),
          in.width(),
          in.height(),
          in.depth(),
          in.trunk(),
          in.trunk_spacing(),
          in.crown_base(),
          in.extinction(),
          in.speed_limit(),
          in.paved(),
          in.bridge(),
          read(in.entrances()),
          {in.destroyed(), in.fall_direction(), read(in.breaches())}};
}

Status read(const wire::FeatureRecord& in, FeatureNews& news) {
  if (in.removed()) return {};
  news.put = std::make_shared<const Feature>(read(news.id, in.put()));
  return validate(*news.put);
}

Status read(const wire::FeatureStateRecord& in, FeatureNews& news) {
  news.state = {in.destroyed(), in.fall_direction()};
  return validate(news.state);
}

Status read(const wire::BreachRecord& in, FeatureNews& news) {
  news.id = in.feature();
  news.state.breaches = {read(in.opening())};
  return validate(news.state);
}

template <class Message>
Result<FeatureNews> read_as(const StampedRecord& record) {
  Message message;
  if (!dtc::parse(record.value, message)) return fail(ErrorCode::bad_message, {"it is garbled"});
  FeatureNews news{record.key.id};
  if (const Status status = read(message, news); !status) return status.error();
  if (news.id == 0) return fail(ErrorCode::bad_message, {"it names no feature"});
  const Vec2 near{message.nearby().x(), message.nearby().y()};
  if (message.has_nearby() && std::abs(near.x) <= 1e10 && std::abs(near.y) <= 1e10) news.near = near;
  return news;
}

}  // namespace

std::vector<std::byte> feature_value(const Feature& put, std::optional<Vec2> replaced) {
  // This stops compiling when a feature gains a field.
  const auto& [id, kind, form, points, holes, width, height, depth, trunk, trunk_spacing, crown_base,
               extinction, speed_limit, paved, bridge, entrances, state] = put;
  wire::FeatureRecord record;
  wire::Feature& out = *record.mutable_put();
  out.set_kind(static_cast<std::uint32_t>(kind));
  out.set_form(static_cast<std::uint32_t>(form));
  write(points, *out.mutable_points());
  for (const std::vector<Vec2>& hole : holes) write(hole, *out.add_holes());
  out.set_width(width);
  out.set_height(height);
  out.set_depth(depth);
  out.set_trunk(trunk);
  out.set_trunk_spacing(trunk_spacing);
  out.set_crown_base(crown_base);
  out.set_extinction(extinction);
  out.set_speed_limit(speed_limit);
  out.set_paved(paved);
  out.set_bridge(bridge);
  for (const Opening& entrance : entrances) write(entrance, *out.add_entrances());
  out.set_destroyed(state.destroyed);
  out.set_fall_direction(state.fall_direction);
  for (const Opening& breach : state.breaches) write(breach, *out.add_breaches());
  return bytes_of(record, replaced);
}

std::vector<std::byte> removal_value(std::optional<Vec2> near) {
  wire::FeatureRecord record;
  record.set_removed(true);
  return bytes_of(record, near);
}

std::vector<std::byte> state_value(const FeatureState& state, std::optional<Vec2> near) {
  wire::FeatureStateRecord record;
  record.set_destroyed(state.destroyed);
  record.set_fall_direction(state.fall_direction);
  return bytes_of(record, near);
}

std::vector<std::byte> breach_value(FeatureId id, const Opening& breach, std::optional<Vec2> near) {
  wire::BreachRecord record;
  record.set_feature(id);
  write(breach, *record.mutable_opening());
  return bytes_of(record, near);
}

RecordKey breach_key(FeatureId id, const Opening& breach) {
  return {EntryKey::Kind::breach, Hasher()
                                      .word(id)
                                      .number(breach.at.x)
                                      .number(breach.at.y)
                                      .number(breach.width)
                                      .number(breach.height)
                                      .value()};
}

Result<FeatureNews> read_news(const StampedRecord& record) {
  if (record.key.kind == EntryKey::Kind::feature) return read_as<wire::FeatureRecord>(record);
  if (record.key.kind == EntryKey::Kind::breach) return read_as<wire::BreachRecord>(record);
  return read_as<wire::FeatureStateRecord>(record);
}

}  // namespace dtc
