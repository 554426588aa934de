#include "adapters/viewer/talk/reports.hpp"

#include <nlohmann/json.hpp>

#include <dtc/effects.hpp>

#include "adapters/scenario/enum_names.hpp"
#include "adapters/scenario/feature_plan.hpp"

namespace dtc::viewer {
namespace {

using Json = nlohmann::json;

/// Names from files and peers may hold any bytes.
std::string message(const char* type, Json fields) {
  fields["type"] = type;
  return fields.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// To the millimetre, which keeps the text short.
double brief(double value) {
  return std::round(value * 1000) / 1000;
}

Json of(Vec2 v) {
  return {brief(v.x), brief(v.y)};
}
Json of(const Vec3& v) {
  return {brief(v.x), brief(v.y), brief(v.z)};
}
Json of(const Box2& box) {
  return {{"min", of(box.min)}, {"max", of(box.max)}};
}
Json of(const Opening& opening) {
  return {{"at", of(opening.at)},
          {"width", brief(opening.width)},
          {"height", brief(std::min(opening.height, 1e4))}};
}
Json of(const Plume& plume) {
  return {{"at", of(plume.at)}, {"velocity", of(plume.velocity)}, {"rate", brief(plume.rate)}};
}

Json of(const SeaReading& sea) {
  const auto& [state, summary] = sea;
  return {{"level", state.level},
          {"swell", state.swells.empty() ? 0 : state.swells.front().height},
          {"spectrum", scenario::spectrum_names.at(static_cast<std::size_t>(state.spectrum))},
          {"isMeasured", !state.measured.empty()},
          {"frozen", state.frozen},
          {"height", brief(summary.significant_height)},
          {"period", brief(summary.peak_period)},
          {"code", summary.code}};
}

Json list_of(const auto& values, const auto& convert) {
  Json list = Json::array();
  for (const auto& value : values) list.push_back(convert(value));
  return list;
}
Json list_of(const auto& values) {
  return list_of(values, [](const auto& value) { return of(value); });
}

template <class Enum>
const char* word(Enum value, std::initializer_list<const char*> words) {
  return words.begin()[static_cast<std::size_t>(value)];
}

Json of_model(const scenario::VehicleModel& model) {
  Json json{{"name", model.name}, {"gauge", model.gauge}};
  const double middle = model.axles.back() / 2;
  const double radius = model.wheel.radius;
  if (model.tracks) {
    json["tracks"] = {{"length", model.tracks->length}, {"width", model.tracks->width}};
  } else {
    json["wheels"] = {{"axles", list_of(model.axles, [&](double behind) { return middle - behind; })},
                      {"radius", radius},
                      {"width", model.wheel.width}};
  }
  if (model.blade) json["blade"] = {{"width", model.blade->width}, {"height", model.blade->height}};
  if (model.arm) json["bucket"] = {{"width", model.arm->bucket.width}, {"reach", model.arm->reach}};
  const auto in_metres = [&](const Vec3& v) {
    return of(model.tracks ? Vec3{v.x * model.tracks->length, v.y * model.gauge, v.z * model.gauge}
                           : Vec3{middle * (2 * v.x + 1), v.y * model.gauge, radius * (v.z + 1)});
  };
  json["body"] = list_of(model.body, [&](const scenario::BodyPart& part) {
    return Json{{"min", in_metres(part.box.min)}, {"max", in_metres(part.box.max)}, {"colour", part.colour}};
  });
  return json;
}

Json of_vehicle(const Likeness& vehicle) {
  const auto& [w, x, y, z] = vehicle.orientation;
  Json json{{"id", vehicle.id},
            {"name", vehicle.name},
            {"model", vehicle.model},
            {"position", of(vehicle.position)},
            {"orientation", {x, y, z, w}},
            {"steer", brief(vehicle.steer)},
            {"travel", of(vehicle.travel)}};
  if (!vehicle.wheels.empty()) json["wheels"] = list_of(vehicle.wheels);
  if (vehicle.tool) json["tool"] = of(*vehicle.tool);
  if (!vehicle.figures) return json;
  const auto& [speed, force, slip, sinkage, soil, blade, blocked, snow, water] = *vehicle.figures;
  json["figures"] = {{"speed", brief(speed)},     {"force", of(force)}, {"slip", brief(slip)},
                     {"sinkage", brief(sinkage)}, {"soil", soil},       {"blocked", blocked},
                     {"snow", brief(snow)}};
  if (water) json["figures"]["water"] = brief(*water);
  if (blade) {
    json["figures"]["blade"] = {{"height", brief(blade->height)},
                                {"force", std::round(blade->force)},
                                {"carried", std::round(blade->carried)}};
  }
  return json;
}

Json of_feature(const DrapedFeature& draped) {
  const Feature& feature = draped.feature;
  auto height = draped.heights.begin();
  const auto ring = [&](const std::vector<Vec2>& points) {
    return list_of(points, [&](Vec2 point) { return of(with_z(point, *height++)); });
  };
  Json points = ring(feature.points);
  return {{"id", std::to_string(feature.id)},
          {"kind", scenario::name_of(feature.kind)},
          {"form", word(feature.form, {"point", "line", "area"})},
          {"points", std::move(points)},
          {"holes", list_of(feature.holes, ring)},
          {"width", brief(feature.width)},
          {"height", brief(feature.height)},
          {"paved", feature.paved},
          {"bridge", feature.bridge},
          {"destroyed", feature.state.destroyed},
          {"entrances", list_of(feature.entrances)},
          {"breaches", list_of(feature.state.breaches)}};
}

Json of_tree(const Tree& tree) {
  Json json = of(tree.foot);
  for (const double size : {tree.height, tree.crown}) json.push_back(std::round(size * 10) / 10);
  json.push_back(tree.conifer ? 1 : 0);
  if (tree.fallen) json.push_back(brief(*tree.fallen));
  return json;
}

}  // namespace

std::string to_json(const Hello& hello) {
  const auto of_soil = [](const Soil& soil) {
    return Json{{"name", soil.name}, {"material", soil.material}, {"colour", soil.colour}};
  };
  const auto of_lake = [](const scenario::Lake& lake) {
    return Json{{"area", of(lake.area)}, {"level", lake.level}};
  };
  const auto named = [](const auto& row) { return row.name; };
  Json json{{"title", hello.title},
            {"soils", list_of(hello.soils, of_soil)},
            {"models", list_of(hello.models, of_model)},
            {"movers", list_of(standard_movers(), named)},
            {"smokes", list_of(standard_smoke_sources(), named)},
            {"flares", list_of(standard_flare_rounds(), named)},
            {"latitude", hello.geo_origin.latitude},
            {"longitude", hello.geo_origin.longitude},
            {"bounds", of(hello.bounds)},
            {"start", of(hello.start)},
            {"viewDistance", hello.view_distance},
            {"cellSize", hello.cell_size},
            {"lakes", list_of(hello.lakes, of_lake)}};
  for (const auto& [length, beam, height] : hello.hulls) {
    json["models"].push_back({{"name", "boat"},
                              {"gauge", beam},
                              {"hull", {{"length", length}, {"height", height}}},
                              {"body", Json::array()}});
  }
  if (hello.stealth) json["stealth"] = *hello.stealth;
  return message("hello", std::move(json));
}

std::string to_json(const State& state) {
  Json journal{{"first", brief(state.journal.first)}, {"last", brief(state.journal.last)}};
  if (state.journal.at) journal["at"] = brief(*state.journal.at);
  const auto of_peer = [](const Peer& peer) {
    return Json{{"name", peer.name},
                {"agreement", word(peer.agreement, {"unknown", "differs", "behind", "agreed", "refused"})}};
  };
  return message("state", {{"time", brief(state.time)},
                           {"paused", state.paused},
                           {"vehicles", list_of(state.vehicles, of_vehicle)},
                           {"plumes", list_of(state.plumes)},
                           {"sea", state.sea ? of(*state.sea) : Json()},
                           {"stepTime", {state.step_time.x, state.step_time.y}},
                           {"steps", state.steps},
                           {"pendingWork", state.statistics.pending_work},
                           {"journal", std::move(journal)},
                           {"tabs", state.tabs},
                           {"peers", list_of(state.peers, of_peer)},
                           {"bytesSent", state.statistics.bytes_sent}});
}

std::string to_json(const Mail& mail) {
  const Budgets& budgets = mail.budgets;
  return message(
      "mail", {{"budgets",
                {{"maxError", budgets.max_error},
                 {"errorPerDistance", budgets.error_per_distance},
                 {"maxTriangles", budgets.max_triangles == unlimited ? Json() : Json(budgets.max_triangles)},
                 {"maxTime", budgets.max_time}}},
               {"flags", list_of(mail.flags, [](CellIndex cell) { return Json{cell.x, cell.y}; })},
               {"error", std::min(mail.picked_up.error, 1e6)},
               {"triangles", mail.picked_up.triangles},
               {"time", mail.time},
               {"settled", mail.settled ? Json(*mail.settled) : Json()}});
}

std::string to_json(const SceneryBlock& block) {
  Json json{{"block", block.name},
            {"features", list_of(block.features, of_feature)},
            {"trees", list_of(block.trees, of_tree)}};
  if (block.area) json["area"] = of(*block.area);
  return message("scenery", std::move(json));
}

std::string to_json(const Wintry& wintry) {
  const Winter& winter = wintry.winter;
  return message("winter", {{"on", winter.has_rules},
                            {"season", scenario::name_of(winter.season)},
                            {"depth", winter.depth},
                            {"frozen", winter.ice > 0},
                            {"canopy", winter.canopy},
                            {"ploughed", wintry.ploughed}});
}

std::string to_json(const Flash& flash) {
  return message("flash", {{"at", of(flash.at)}, {"tnt", flash.tnt}});
}

std::string to_json(const Way& way) {
  Json json{{"outcome", scenario::name_of(way.outcome)},
            {"points", list_of(way.points)},
            {"length", brief(way.length)},
            {"seconds", brief(way.seconds)}};
  if (way.cut) json["cut"] = of(*way.cut);
  return message("route", std::move(json));
}

std::string to_json(const Sight& sight) {
  return message("sight", {{"from", of(sight.from)},
                           {"to", of(sight.to)},
                           {"visibility", scenario::name_of(sight.sighting.visibility)},
                           {"distance", brief(sight.sighting.distance)},
                           {"transmittance", sight.sighting.transmittance}});
}

std::string to_json(const Costs& costs) {
  return message(
      "costs",
      {{"area", of(costs.area)}, {"columns", costs.side}, {"rows", costs.side}, {"speeds", costs.speeds}});
}

std::string to_json(const Heights& heights) {
  return message("heights", {{"id", heights.id}, {"heights", heights.heights}});  // NaN becomes null.
}

std::string to_json(const Notice& notice) {
  return message("notice",
                 {{"severity", word(notice.severity, {"note", "warning", "error"})}, {"text", notice.text}});
}

}  // namespace dtc::viewer
