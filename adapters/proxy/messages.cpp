#include "adapters/proxy/messages.hpp"

#include "adapters/proxy/interface_fields.hpp"
#include "services/base/hash.hpp"

namespace dtc::proxy {

DTC_FIELDS(TileIndex, x, y);
DTC_FIELDS(Post, height, loose, compaction, material, snow_height, snow_mass, snow_time);
DTC_FIELDS(Spoil, mass, material);
DTC_FIELDS(Progress, centre, findings, stage, next, total_weight, spoil, mass_to_heap, weight_heaped);
DTC_FIELDS(CodedTile, index, code);
DTC_FIELDS(Stamp, time, writer);
DTC_FIELDS(RecordKey, kind, id);
DTC_FIELDS(StampedRecord, key, value, stamp);
DTC_FIELDS(News, epoch, tiles, records);

DTC_FIELDS(AskHeights, at);
DTC_FIELDS(AskTriangles, area);
DTC_FIELDS(AskProfiles, at);
DTC_FIELDS(AskConditions, at);
DTC_FIELDS(AskCrater, explosion, soil, crater);
DTC_FIELDS(AskReports, reports);
DTC_FIELDS(OwnedEntry, key, data);
DTC_FIELDS(AskSave, time, epoch, entries, last);
DTC_FIELDS(AskLoad, key);
DTC_FIELDS(AskViewTriangles, area);
DTC_FIELDS(OfferDelta, deleted, added, modified, bounds, error);
DTC_FIELDS(OwnedRectangle, column, row, columns, rows, nodes);
DTC_FIELDS(OfferHeights, rectangles);
DTC_FIELDS(OwnedMesh, cell, vertices, triangles, bounds, whole, restored);
DTC_FIELDS(OfferMeshes, meshes);
DTC_FIELDS(AskFeatures, area);
DTC_FIELDS(AskSnow, at, layers);
DTC_FIELDS(Answer, status, value);
DTC_FIELDS(Forecast, question, answer, topic);

DTC_FIELDS(Registered, kind, present);
DTC_FIELDS(AddModifier, id, shape, coupling);
DTC_FIELDS(RemoveModifier, id);
DTC_FIELDS(Job, ticket, order, progress);
DTC_FIELDS(Loosen, tiles);
DTC_FIELDS(Received, message, polled);
DTC_FIELDS(RemoveSnapshot, id);
DTC_FIELDS(Paged, page, resident);
DTC_FIELDS(ViewChange, number, view, what);

DTC_FIELDS(Frame, step, modifiers, poses, predicted);
DTC_FIELDS(Reset, area);
DTC_FIELDS(LoadEntry, entry, how);
DTC_FIELDS(TakeSnapshot, id);
DTC_FIELDS(RestoreSnapshot, id);
DTC_FIELDS(PickUpView, view, cut_off);
DTC_FIELDS(Request, call, changes, view_changes, forecasts, clock_status, clock);
DTC_FIELDS(Hello, version, key, settings, pipelined);

DTC_FIELDS(Tickets, first, last);
DTC_FIELDS(Begun, ticket, progress);
DTC_FIELDS(Standing, taken, unfinished, begun);
DTC_FIELDS(Logged, severity, text);
DTC_FIELDS(Flags, view, cells);
DTC_FIELDS(Sent, message, address);
DTC_FIELDS(Reply, status, news, reactions, standing, statistics, log, flags, sent, peers, wanted, picked_up,
           snow_changed);

std::string encode(const ToServer& message) {
  return encoded(message);
}
std::string encode(const ToHost& message) {
  return encoded(message);
}
std::string encode(const Answer& answer) {
  return encoded(answer);
}
std::size_t size_of(const Change& change) {
  return encoded(change).size();
}

bool decode(std::string_view bytes, ToServer& message) {
  return decode_into(bytes, message);
}
bool decode(std::string_view bytes, ToHost& message) {
  return decode_into(bytes, message);
}
bool decode(std::string_view bytes, Answer& answer) {
  return decode_into(bytes, answer);
}

std::uint64_t hash_of(const Question& question) {
  Hasher hasher;
  hasher.word(question.index());
  const auto add = [&](Vec2 at) { hasher.number(at.x).number(at.y); };
  std::visit(
      [&](const auto& own) {
        if constexpr (requires { own.at; }) std::ranges::for_each(own.at, add);
        if constexpr (requires { own.area; })
          std::ranges::for_each(std::array{own.area.min, own.area.max}, add);
        if constexpr (requires { own.layers; }) {
          for (const auto& [depth, density, ice, ice_load, ice_rise, water] : own.layers)
            hasher.number(depth).number(density).number(ice).number(ice_load).number(ice_rise).number(water);
        }
      },
      question);
  return hasher.value();
}

Topic topic_of(const Question& question) {
  if (std::holds_alternative<AskConditions>(question)) return Topic::conditions;
  if (std::holds_alternative<AskFeatures>(question)) return Topic::features;
  return std::holds_alternative<AskSnow>(question) ? Topic::snow : Topic::shape;
}

std::optional<Topic> topic_of(const Registered& command) {
  if (command.kind <= kind_of<SupplyProfiles, CoreCommand>()) return Topic::shape;
  if (command.kind == kind_of<SupplyConditions, CoreCommand>()) return Topic::conditions;
  if (command.kind == kind_of<SupplyFeatures, CoreCommand>()) return Topic::features;
  if (command.kind == kind_of<SupplySnow, CoreCommand>()) return Topic::snow;
  return std::nullopt;
}

}  // namespace dtc::proxy
