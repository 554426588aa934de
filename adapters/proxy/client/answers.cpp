#include "adapters/proxy/client/answers.hpp"

#include "services/base/text.hpp"

namespace dtc::proxy {
namespace {

Error senseless() {
  return {ErrorCode::bad_message, "the server has sent something that makes no sense"};
}

struct Answerer {
  const CoreCommands& commands;
  std::span<const Soil> soils;
  const SoilProfile& usual;

  template <class C, class T>
  Answer by_place(std::span<const Vec2> at, const T& start) const {
    std::vector<T> values(at.size(), start);
    Status status = commands.get<C>()(at, values);
    return {std::move(status), std::move(values)};
  }

  template <class C, class T>
  Answer by_area(const Box2& area) const {
    std::vector<T> all;
    Status status = commands.get<C>()(area, all);
    return {std::move(status), std::move(all)};
  }

  Answer operator()(AskHeights& ask) const { return by_place<SupplyHeights>(ask.at, no_height); }
  Answer operator()(AskProfiles& ask) const { return by_place<SupplyProfiles>(ask.at, usual); }
  Answer operator()(AskConditions& ask) const { return by_place<SupplyConditions>(ask.at, Condition{}); }
  Answer operator()(AskTriangles& ask) const { return by_area<SupplyTriangles, Triangle>(ask.area); }
  Answer operator()(AskFeatures& ask) const { return by_area<SupplyFeatures, Feature>(ask.area); }
  Answer operator()(AskSnow& ask) const {
    if (ask.at.size() != ask.layers.size()) return {senseless()};
    std::vector<SnowLayer> layers = ask.layers;  // A forecast is filed under the question as it came.
    Status status = commands.get<SupplySnow>()(ask.at, layers);
    return {std::move(status), std::move(layers)};
  }
  Answer operator()(AskCrater& ask) const {
    if (ask.soil >= soils.size()) return {senseless()};
    Status status = commands.get<SizeCrater>()(ask.explosion, soils[ask.soil], ask.crater);
    return {std::move(status), ask.crater};
  }
  Answer operator()(AskReports& ask) const {
    Status status = commands.get<CheckReports>()(ask.reports);
    return {std::move(status), std::move(ask.reports)};
  }
  Answer operator()(AskSave& ask) const {
    const Save save = commands.get<Save>();
    if (!save) return {pending()};
    std::vector<Entry> entries;
    entries.reserve(ask.entries.size());
    for (const auto& [key, data] : ask.entries) entries.push_back({key, data});
    return {save({ask.time, ask.epoch, entries, ask.last})};
  }
  Answer operator()(AskLoad& ask) const {
    Bytes data;
    Status status = commands.get<Load>()(ask.key, data);
    return {std::move(status), std::move(data)};
  }
  Answer operator()(auto& /*question of a view*/) const { return {senseless()}; }
};

}  // namespace

Error only_local(std::string_view command) {
  return fail(ErrorCode::invalid_argument, {"a remote core takes no '", command,
                                            "' command, which runs in the inner loop: use a local core"});
}

Answer answer(Question& question, const CoreCommands& commands, std::span<const Soil> soils,
              const SoilProfile& usual) {
  return std::visit(Answerer{commands, soils, usual}, question);
}

Delta delta_of(const OfferDelta& offer) {
  return {offer.deleted, offer.added, offer.modified, offer.bounds, offer.error};
}

Status hand_over(const OfferHeights& offer, const ApplyHeights& apply) {
  std::vector<HeightRectangle> rectangles;
  for (const auto& [column, row, columns, rows, nodes] : offer.rectangles) {
    const std::int64_t count = std::ssize(nodes);
    if (columns <= 0 || count % columns != 0 || count / columns != rows) return senseless();
    rectangles.push_back({column, row, columns, rows, nodes});
  }
  return apply(rectangles);
}

Status hand_over(const OfferMeshes& offer, const ApplyMeshes& apply) {
  std::vector<CellMesh> meshes;
  for (const auto& [cell, vertices, triangles, bounds, whole, restored] : offer.meshes) {
    for (const IndexedTriangle& triangle : triangles) {
      if (std::ranges::max(triangle.corners) >= vertices.size()) return senseless();
    }
    meshes.push_back({cell, vertices, triangles, bounds, whole, restored});
  }
  return apply(meshes);
}

}  // namespace dtc::proxy
