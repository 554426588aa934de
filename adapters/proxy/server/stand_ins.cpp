#include "adapters/proxy/server/stand_ins.hpp"

#include "adapters/proxy/server/lane.hpp"
#include "services/ground/soil_table.hpp"

namespace dtc::proxy {
namespace {

Error senseless() {
  return {ErrorCode::bad_message, "the host's answer does not fit the question"};
}

Answer ask(Question question) {
  return Lane::current().ask(std::move(question));
}

template <class T>
std::vector<std::remove_const_t<T>> owned(std::span<T> elements) {
  return {elements.begin(), elements.end()};
}

/// A command that fails may still have answered in part.
template <class T>
Status take(const Answer& answer, std::span<T> values) {
  const auto* given = std::get_if<std::vector<T>>(&answer.value);
  if (!given || given->size() != values.size()) return answer.status ? senseless() : answer.status;
  std::ranges::copy(*given, values.begin());
  return answer.status;
}

template <class T>
Status take(Answer answer, T& value) {
  T* given = std::get_if<T>(&answer.value);
  if (!answer.status || !given) return answer.status ? senseless() : answer.status;
  value = std::move(*given);
  return {};
}

template <class T>
Status append(Answer answer, std::vector<T>& all) {
  std::vector<T> given;
  Status status = take(std::move(answer), given);
  std::ranges::move(given, std::back_inserter(all));
  return status;
}

/// For a command that gives a value for each place.
template <class C, class Ask>
C by_place(const Supplier& supplier) {
  return C(
      [supplier](std::span<const Vec2> at, auto values) { return take(supplier(Ask{owned(at)}), values); });
}

/// For a command that appends what there is in an area.
template <class C, class Ask>
C by_area(const Supplier& supplier) {
  return C([supplier](const Box2& area, auto& all) { return append(supplier(Ask{area}), all); });
}

Status ask_snow(const Supplier& supplier, std::span<const Vec2> at, std::span<SnowLayer> layers) {
  Status status;
  for (std::size_t first = 0; status && first < at.size(); first += places_per_ask_snow) {
    const std::span part = layers.subspan(first, std::min(places_per_ask_snow, at.size() - first));
    status = take(supplier(AskSnow{owned(at.subspan(first, part.size())), owned(part)}), part);
  }
  return status;
}

Status offer_save(const SaveBatch& batch) {
  AskSave question{batch.time, batch.epoch, {}, batch.last};
  for (const Entry& entry : batch.entries) question.entries.push_back({entry.key, owned(entry.data)});
  return ask(std::move(question)).status;
}

Status offer_delta(const Delta& delta) {
  return ask(OfferDelta{owned(delta.deleted), owned(delta.added), owned(delta.modified), delta.bounds,
                        delta.error})
      .status;
}

Status offer_heights(std::span<const HeightRectangle> rectangles) {
  OfferHeights offer;
  std::size_t count = 0;
  for (const auto& [column, row, columns, rows, nodes] : rectangles) {
    if (count > 0 && count + nodes.size() > nodes_per_offer) {
      // After a failure all are offered again, which does no harm to those that were copied.
      if (Status status = ask(std::exchange(offer, {})).status; !status) return status;
      count = 0;
    }
    count += nodes.size();
    offer.rectangles.push_back({column, row, columns, rows, owned(nodes)});
  }
  return ask(std::move(offer)).status;
}

Status offer_meshes(std::span<const CellMesh> meshes) {
  OfferMeshes offer;
  for (const auto& [cell, vertices, triangles, bounds, whole, restored] : meshes)
    offer.meshes.push_back({cell, owned(vertices), owned(triangles), bounds, whole, restored});
  return ask(std::move(offer)).status;
}

template <class Variant>
std::optional<Variant> chosen(const Registered& command, std::initializer_list<Variant> all) {
  for (Variant each : all) {
    if (each.index() != command.kind) continue;
    if (!command.present) std::visit([](auto& own) { own = {}; }, each);
    return each;
  }
  return std::nullopt;
}

}  // namespace

std::optional<CoreCommand> stand_in(const Registered& command, const Supplier& supplier,
                                    std::span<const Soil> soils) {
  return chosen<CoreCommand>(
      command,
      {by_place<SupplyHeights, AskHeights>(supplier), by_place<SupplyProfiles, AskProfiles>(supplier),
       by_place<SupplyConditions, AskConditions>(supplier), by_area<SupplyTriangles, AskTriangles>(supplier),
       by_area<SupplyFeatures, AskFeatures>(supplier), SupplySnow(std::bind_front(&ask_snow, supplier)),
       SizeCrater([soils](const Explosion& explosion, const Soil& soil, Crater& crater) {
         return take(ask(AskCrater{explosion, *find_soil(soils, soil.name), crater}), crater);
       }),
       Send([](std::span<const std::byte> message, const Address& address) {
         Lane::current().reply.sent.push_back({owned(message), address});
       }),
       CheckReports(
           [](std::span<RutReport> reports) { return take(ask(AskReports{owned(reports)}), reports); }),
       Save(&offer_save),
       Load([](const EntryKey& key, Bytes& data) { return take(ask(AskLoad{key}), data); })});
}

std::optional<ViewCommand> stand_in(const Registered& command, ViewId view) {
  return chosen<ViewCommand>(command,
                             {CellsChanged([view](std::span<const CellIndex> cells) {
                                Lane::current().reply.flags.push_back({view, owned(cells)});
                              }),
                              by_area<SupplyTriangles, AskViewTriangles>(&ask), ApplyDelta(&offer_delta),
                              ApplyHeights(&offer_heights), ApplyMeshes(&offer_meshes)});
}

}  // namespace dtc::proxy
