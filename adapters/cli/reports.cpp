#include "adapters/cli/reports.hpp"

#include <nlohmann/json.hpp>

#include "adapters/cli/live/roll.hpp"
#include "adapters/scenario/boat.hpp"
#include "adapters/scenario/enum_names.hpp"
#include "adapters/scenario/environment_plan.hpp"

namespace dtc::cli {
namespace {

using Json = nlohmann::ordered_json;

/// Of report.json. It rises only if a key goes or changes its meaning.
constexpr int report_format = 1;

/// Names need not be UTF-8. In ASCII, a peer's cannot steer a terminal.
std::string spelled(const Json& json, int indent) {
  return json.dump(indent, ' ', true, Json::error_handler_t::replace) + "\n";
}

Json dis_report(const dis::Counts& counts) {
  return {{"datagrams", counts.pdus.datagrams},
          {"bundles", counts.pdus.bundles},
          {"pdus", counts.pdus.read},
          {"other_versions", counts.pdus.other_versions},
          {"other_exercises", counts.pdus.other_exercises},
          {"unknown_pdus", counts.pdus.unknown_pdus},
          {"unknown_records", counts.pdus.unknown_records},
          {"wrong_lengths", counts.pdus.wrong_lengths},
          {"bad_values", counts.pdus.bad_values},
          {"entities", counts.entities},
          {"timed_out", counts.timed_out},
          {"without_gear", counts.without_gear},
          {"stale_states", counts.stale_states},
          {"craters", counts.craters},
          {"ditches", counts.ditches},
          {"blasts", counts.blasts},
          {"effects", counts.effects},
          {"grids", counts.grids},
          {"unknown_processes", counts.unknown_processes},
          {"repeats", counts.repeats},
          {"harmless", counts.harmless},
          {"unknown_munitions", counts.unknown_munitions},
          {"elsewhere", counts.elsewhere},
          {"refused", counts.refused}};
}

Json place_of(Vec2 at) {
  return Json::array({at.x, at.y});
}

/// An id is text, since many readers of JSON would round its 64 bits.
Json feature_report(const Feature& feature) {
  Json report{{"id", std::to_string(feature.id)}};
  if (!feature.points.empty()) {
    const Box2 box = extent(feature);
    report["kind"] = scenario::name_of(feature.kind);
    report["at"] = place_of(centre_of(box));
    report["height"] = feature.height;
  }
  report["destroyed"] = feature.state.destroyed;
  if (feature.kind == FeatureKind::tree && feature.state.destroyed)
    report["fall_heading"] = std::remainder(-90 - feature.state.fall_direction / radians(1), 360) + 180;
  report["breaches"] = Json::array();
  for (const Opening& breach : feature.state.breaches)
    report["breaches"].push_back(
        {{"at", place_of(breach.at)}, {"width", breach.width}, {"height", breach.height}});
  return report;
}

Json ice_report(double thickness) {
  return std::isinf(thickness) ? Json("solid") : Json(thickness);
}

Json winter_report(const Winter& winter) {
  return {{"season", scenario::name_of(winter.season)},
          {"depth", winter.depth},
          {"density", winter.density},
          {"ice", ice_report(winter.ice)},
          {"canopy", winter.canopy},
          {"surface_temperature", winter.surface_temperature}};
}

/// With the keys of a scenario.
Json weather_report(const Observation& seen) {
  Json report;
  for (std::size_t i = 0; i < weather_data_count; ++i) {
    const auto datum = static_cast<Datum>(i);
    if ((mask_of(datum) & wind_data) != 0) continue;
    const double value = value_of(seen.weather, datum);
    const std::span choices = scenario::choices_of(datum);
    report[std::string(name_of(datum))] =
        choices.empty() ? Json(value) : Json(choices[static_cast<std::size_t>(value)]);
  }
  report["wind_speed"] = seen.wind_speed;
  report["wind_from"] = seen.wind_from;
  return report;
}

void add_observation(Json& report, const Observation& seen) {
  const Sky& sky = seen.sky;
  report["time"] = utc_text(sky.time);
  report["sun"] = {{"azimuth", sky.sun.azimuth}, {"elevation", sky.sun.elevation}};
  report["moon"] = {
      {"azimuth", sky.moon.azimuth}, {"elevation", sky.moon.elevation}, {"fraction", sky.moon_fraction}};
  report["illuminance"] = seen.illuminance();
  report["local_light"] = seen.air.local_light;
  report["weather"] = weather_report(seen);
  if (seen.condition) {
    report["wetness"] = seen.condition->wetness;
    report["frost_depth"] = seen.condition->frost_depth;
  }
}

Json environment_report(const scenario::Exercise& exercise) {
  Json report = Json::object();
  if (const Result<Observation> seen = observe(exercise, {})) add_observation(report, *seen);
  const Environment& environment = *exercise.environment();
  report["effects"] = environment.statistics().effects;
  report["puffs"] = environment.statistics().puffs;
  report["models"] = Json::array();
  for (const ModelStatus& model : environment.models()) {
    report["models"].push_back({{"name", model.name},
                                {"active", model.controls.active},
                                {"updates", model.updates},
                                {"reruns", model.reruns}});
  }
  return report;
}

Json vector_of(const Vec3& v) {
  return Json::array({v.x, v.y, v.z});
}

/// An infinite depth is written as null.
Json sea_report(const Observation& seen) {
  const SeaSummary& sea = seen.sea;
  const WaterSample& water = seen.water;
  Json report{{"significant_height", sea.significant_height},
              {"peak_period", sea.peak_period},
              {"waves_from", sea.significant_height > 0 ? Json(sea.from) : Json()},
              {"state", sea.code},
              {"level", sea.level},
              {"open_depth", sea.depth},
              {"water", std::array{"open", "frozen", "dry"}.at(static_cast<std::size_t>(water.presence))}};
  if (water.presence == WaterPresence::dry) return report;
  report["height"] = water.position.z;
  report["depth"] = water.depth;
  report["normal"] = vector_of(water.normal);
  report["velocity"] = vector_of(water.velocity);
  report["foam"] = water.foam;
  report["breaking"] = water.breaking;
  return report;
}

Json boat_report(const scenario::Boat& boat) {
  const Pose& pose = boat.pose();
  return {{"name", boat.role().name},
          {"at", place_of(plan(pose.position))},
          {"speed", length(plan(pose.velocity))},
          {"distance", boat.distance()},
          {"arrived", boat.has_arrived()},
          {"draught", boat.reaction().sinkage},
          {"aground", boat.aground() ? Json(*boat.aground()) : Json()}};
}

void add_sea(Json& report, const scenario::Exercise& exercise) {
  if (const Result<Observation> seen = observe(exercise, {}); seen && seen->sea.exists)
    report["sea"] = sea_report(*seen);
  report["boats"] = Json::array();
  for (const scenario::Boat* boat : exercise.boats()) {
    if (boat->is_launched()) report["boats"].push_back(boat_report(*boat));
  }
}

Json journey_report(const scenario::Journey& journey) {
  return {{"name", journey.actor},        {"at", place_of(journey.at)},
          {"distance", journey.distance}, {"arrived", journey.arrived},
          {"sinkage", journey.sinkage},   {"bogged", journey.bogged ? Json(*journey.bogged) : Json()}};
}

Json route_report(const scenario::RouteAnswer& answer) {
  Json report{{"name", answer.question->role.name},
              {"mover", answer.question->mover.name},
              {"time", answer.time},
              {"outcome", scenario::name_of(answer.route.outcome)}};
  if (answer.route.outcome != RouteOutcome::found) return report;
  report["length"] = answer.route.length;
  report["travel_time"] = answer.route.cost;
  report["cut"] = nullptr;
  if (answer.cut) {
    report["cut"] = {{"time", answer.cut_time},
                     {"at", place_of(answer.cut->at)},
                     {"by", scenario::name_of(answer.cut->hindrance)}};
  }
  for (const Vec2 point : answer.route.points) report["points"].push_back(place_of(point));
  return report;
}

Json sight_report(const scenario::SightAnswer& answer) {
  const Sighting& sighting = answer.sighting;
  Json report{
      {"name", answer.question->role.name},
      {"time", answer.time},
      {"visibility", scenario::name_of(sighting.visibility)},
      {"distance", sighting.distance},
      {"feature", sighting.feature == 0 ? Json() : Json(std::to_string(sighting.feature))},
      {"transmittance", answer.bands.empty() ? sighting.transmittance : answer.bands[0].transmittance}};
  for (std::size_t band = 0; band < answer.bands.size(); ++band) {
    const Transmission& air = answer.bands[band].air;
    report["bands"][std::string(scenario::band_names.at(band))] = {
        {"transmittance", answer.bands[band].transmittance},
        {"haze", air.haze},
        {"cloud", air.cloud},
        {"smoke", air.smoke},
        {"dust", air.dust}};
  }
  return report;
}

void add_features_and_answers(Json& report, const scenario::Exercise& exercise) {
  for (const char* list : {"damaged_features", "removed_features", "routes", "sight_lines"})
    report[list] = Json::array();
  for (const auto& [id, change] : exercise.damage()) {
    if (change.removed) {
      report["removed_features"].push_back(std::to_string(id));
    } else {
      report["damaged_features"].push_back(feature_report(change.feature));
    }
  }
  for (const auto& answer : exercise.answers().routes) report["routes"].push_back(route_report(answer));
  for (const auto& answer : exercise.answers().sight_lines)
    report["sight_lines"].push_back(sight_report(answer));
}

}  // namespace

std::string run_report(const scenario::Exercise& exercise, const Changes& changes,
                       const scenario::Patch& patch, const std::vector<std::string>& digests) {
  Statistics sent;
  for (const Core& core : exercise.cores()) {
    const Statistics own = core.statistics();
    sent.posts_sent += own.posts_sent;
    sent.bytes_sent += own.bytes_sent;
    sent.messages_sent += own.messages_sent;
  }
  const Vec2 origin = exercise.terrain().georeference.working_origin();
  const scenario::MemoryIg::Counts& ig = exercise.ig().counts();
  Json report;
  report["format"] = report_format;
  report["terrain"] = exercise.terrain().name;
  report["origin"] = {origin.x, origin.y};
  report["duration"] = exercise.played_time();
  report["settling_time"] = exercise.settling_time();
  report["digests"] = digests;
  report["posts_sent"] = sent.posts_sent;
  report["bytes_sent"] = sent.bytes_sent;
  report["messages_sent"] = sent.messages_sent;
  Json& ground = report["ground"];
  ground["spacing"] = exercise.scenario().grid.spacing;
  const Statistics counts = exercise.cores()[0].statistics();
  ground["tiles"] = counts.tiles + counts.packed_tiles + counts.spilled_tiles;
  ground["posts_changed"] = changes.posts;
  ground["lowest"] = changes.lowest;
  ground["highest"] = changes.highest;
  ground["cut"] = changes.cut;
  ground["fill"] = changes.fill;
  Json& mesh = report["mesh"];
  mesh["triangles_before"] = patch.before.size();
  mesh["triangles_after"] = patch.after.size();
  mesh["triangles_added"] = ig.last.triangles;
  mesh["error"] = ig.last.error;
  mesh["notices"] = ig.notices;
  mesh["deltas"] = ig.deltas;
  mesh["added"] = ig.added;
  mesh["deleted"] = ig.deleted;
  mesh["modified"] = ig.modified;
  if (const Winter winter = exercise.cores()[0].winter(); winter.has_rules)
    report["snow"] = winter_report(winter);
  if (const std::optional<dis::Counts> heard = exercise.dis_counts()) report["dis"] = dis_report(*heard);
  if (exercise.environment()) report["environment"] = environment_report(exercise);
  if (exercise.sea()) add_sea(report, exercise);
  report["vehicles"] = Json::array();
  for (const scenario::Journey& journey : exercise.journeys())
    report["vehicles"].push_back(journey_report(journey));
  add_features_and_answers(report, exercise);
  report["warnings"] = exercise.warnings();
  return spelled(report, 2);
}

std::string probe_report(const GroundSample& sample, const std::optional<SnowSample>& snow,
                         std::span<const Soil> soils, std::span<const Feature> features,
                         const std::optional<Observation>& observation) {
  Json report;
  report["elevation"] = nullptr;
  report["soil"] = nullptr;
  if (sample.presence == Presence::ground) {
    report["elevation"] = sample.height;
    report["soil"] = soils[sample.soil].name;
    report["normal"] = vector_of(sample.normal);
    report["change"] = sample.change;
    report["loose"] = sample.loose;
    report["compaction"] = sample.compaction;
  }
  if (snow) {
    report["snow_depth"] = snow->depth;
    report["snow_change"] = snow->depth - snow->original_depth;
    report["snow_density"] = snow->density;
    report["snow_compaction"] = snow->compaction;
    report["ice"] = ice_report(snow->ice);
  }
  if (observation) {
    add_observation(report, *observation);
    for (std::size_t band = 0; band < band_count; ++band)
      report["transmittance"][std::string(scenario::band_names.at(band))] =
          observation->transmittance.at(band);
    report["smoke"] = observation->air.smoke;
    report["dust"] = observation->air.dust;
    report["direct_light"] = observation->air.direct_light;
    report["natural_light"] = observation->air.natural_light;
    if (const auto& [temperature, mid_ir, far_ir] = observation->thermal; !std::isnan(temperature))
      report["thermal"] = {{"temperature", temperature}, {"mid_ir", mid_ir}, {"far_ir", far_ir}};
    if (observation->sea.exists) report["sea"] = sea_report(*observation);
  }
  report["features"] = Json::array();
  for (const Feature& feature : features) report["features"].push_back(feature_report(feature));
  return spelled(report, -1);
}

std::string status_report(std::span<const Peer> peers, const std::string& digest, std::uint64_t epoch) {
  Json report;
  report["digest"] = digest;
  report["epoch"] = epoch;
  for (const Peer& peer : peers) {
    Json& entry = report["peers"].emplace_back();
    entry["name"] = peer.name;
    entry["writer"] = number_of(peer);
    entry["role"] = name_of(peer.role);
    entry["agreement"] = name_of(peer.agreement);
    entry["refusal"] = peer.refusal.empty() ? Json() : Json(peer.refusal);
    entry["lag"] = peer.lag ? Json(*peer.lag) : Json();
    entry["clock_offset"] = peer.clock_offset ? Json(*peer.clock_offset) : Json();
    entry["silence"] = peer.silence;
    entry["messages_lost"] = peer.messages_lost;
  }
  return spelled(report, 2);
}

}  // namespace dtc::cli
