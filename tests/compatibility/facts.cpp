#include "tests/compatibility/facts.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include <dtc/core_environment.hpp>
#include <dtc/sea.hpp>

#include "adapters/nats/layout.hpp"
#include "adapters/proxy/messages.hpp"
#include "tests/compatibility/conversation.hpp"
#include "tests/compatibility/world.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

constexpr double rounding = 1e-9;        // Of doubles that are worked out from what is stored.
constexpr double float_rounding = 1e-4;  // m. Waves are summed in floats, as wide as the processor has them.
constexpr double post_rounding = 1e-3;   // m. Digging rounds each post to 0.1 mm many times over.

std::string words(const auto&... values) {
  std::ostringstream text;
  text.precision(12);
  const char* gap = "";
  ((text << std::exchange(gap, " ") << values), ...);
  return text.str();
}

void add_feature(Facts& facts, const Feature& feature) {
  const std::string name = words("feature", feature.id);
  facts[name] = {words(static_cast<int>(feature.kind), static_cast<int>(feature.form), feature.width,
                       feature.height, feature.depth, feature.trunk, feature.trunk_spacing,
                       feature.crown_base, feature.extinction, feature.speed_limit, feature.paved,
                       feature.bridge)};
  facts[name + " state"] = {words(feature.state.destroyed, feature.state.fall_direction)};
  for (const Vec2 point : feature.points) facts[name + " points"].value += words(point.x, point.y) + ";";
  for (const std::vector<Vec2>& hole : feature.holes) {
    for (const Vec2 point : hole) facts[name + " holes"].value += words(point.x, point.y) + ";";
  }
  for (const Opening& gap : feature.entrances)
    facts[words(name, "entrance", gap.at.x, gap.at.y)] = {words(gap.width, gap.height)};
  for (const Opening& gap : feature.state.breaches)
    facts[words(name, "breach", gap.at.x, gap.at.y)] = {words(gap.width, gap.height)};
}

void add_air(Facts& facts, const Environment& air) {
  facts["time"] = {words(air.time()), 1e-3};
  facts["time rate"] = {words(air.time_rate())};
  for (const Vec3 at : {Vec3{0, 0, 2}, Vec3{4000, 0, 2}}) {
    const Weather weather = sure(air.weather(at));
    for (std::size_t i = 0; i < weather_data_count; ++i) {
      const auto datum = static_cast<Datum>(i);
      facts[words("weather", at.x, name_of(datum))] = {words(value_of(weather, datum)), rounding};
    }
  }
  for (const Effect& effect : air.effects()) {
    const std::string source =
        std::visit([](const auto& own) { return words(own.name, own.burn_time); }, effect.source);
    facts[words("effect", effect.id)] = {words(source, effect.at.x, effect.at.y, effect.at.z, effect.amount)};
    facts[words("effect", effect.id, "start")] = {words(effect.start), rounding};
  }
}

void add_sea(Facts& facts, const Sea& sea) {
  const SeaState state = sea.state().value_or(SeaState{});
  facts["sea"] = {
      words(state.level, static_cast<int>(state.spectrum), state.fetch, state.trains, state.seed)};
  for (const Swell& swell : state.swells)
    facts[words("swell", swell.period)] = {words(swell.height, swell.from, swell.spread)};
  for (const Spout& spout : sea.spouts())
    facts[words("splash", spout.splash.at.x, spout.splash.at.y)] = {words(spout.splash.spout)};
  const std::vector<Vec2> places{{-500, 0}, {282, 0}, {285, 2}, {288, 1}};  // Open water, and the wake.
  std::vector<double> heights(places.size());
  sure(sea.heights(places, heights));
  for (std::size_t i = 0; i < places.size(); ++i)
    facts[words("sea height", places[i].x, places[i].y)] = {words(heights[i]), float_rounding};
}

void add_reply(Facts& facts, const std::string& name, const proxy::Reply& reply) {
  facts[name] = {words(reply.status ? "ok" : reply.status.error().message, reply.news.epoch,
                       reply.news.tiles.size(), reply.news.records.size(), reply.standing.taken,
                       reply.statistics.tiles, reply.statistics.pending_work, reply.statistics.writer,
                       reply.flags.size(), reply.snow_changed)};
  for (const Reaction& each : reply.reactions)
    facts[name].value += words(";", each.force.x, each.force.z, each.sinkage, each.resistance);
}

}  // namespace

void write_facts(const std::filesystem::path& path, const Facts& facts) {
  std::ofstream out(path);
  for (const auto& [name, fact] : facts) out << name << '\t' << fact.value << '\t' << fact.tolerance << '\n';
  if (!out.flush()) throw std::runtime_error("cannot write " + path.string());
}

Facts read_facts(const std::filesystem::path& path) {
  std::ifstream in(path);
  Facts facts;
  for (std::string name, value, tolerance;
       std::getline(in, name, '\t') && std::getline(in, value, '\t') && std::getline(in, tolerance);)
    facts[name] = {value, std::stod(tolerance)};
  if (facts.empty()) throw std::runtime_error(path.string() + " is missing or empty");
  return facts;
}

std::string differences(const Facts& recorded, const Facts& found) {
  std::string lines;
  for (const auto& [name, fact] : recorded) {
    if (!found.contains(name)) {
      lines += name + " is gone\n";
      continue;
    }
    const std::string& now = found.at(name).value;
    const bool holds = fact.tolerance > 0 ? std::abs(std::stod(now) - std::stod(fact.value)) <= fact.tolerance
                                          : now == fact.value;
    if (!holds) lines += words(name, "was", fact.value, "and is", now) + "\n";
  }
  return lines;
}

Facts ground_facts(const Core& core) {
  Facts facts{{"digest", {sure(core.digest())}}, {"epoch", {words(core.statistics().epoch)}}};
  for (const Vec2 at : sampled_places) {
    const auto add = [&](const char* name, double value) {
      facts[words("at", at.x, at.y, name)] = {words(value), rounding};
    };
    const GroundSample ground = sure(core.sample(at));
    add("height", ground.height);
    add("loose", ground.loose);
    add("compaction", ground.compaction);
    add("snow", sure(core.snow(at)).depth);
    facts[words("at", at.x, at.y, "soil")] = {core.soils()[ground.soil].name};
  }
  const std::vector<Feature> features = sure(core.features({{-100, -100}, {100, 100}}));
  facts["features"] = {words(features.size())};
  for (const Feature& feature : features) add_feature(facts, feature);
  std::string rules = sure(core.snow_rules());
  std::ranges::replace(rules, '\n', ';');
  facts["snow rules"] = {rules};
  facts["snow depth"] = {words(core.winter().depth), rounding};
  facts["snow density"] = {words(core.winter().density), rounding};
  return facts;
}

Facts all_facts(Core& core) {
  Facts facts = ground_facts(core);
  Condition condition;
  sure(core.conditions({sampled_places.data(), 1}, {&condition, 1}));
  facts["wetness"] = {words(condition.wetness), rounding};
  facts["frost"] = {words(condition.frost_depth), rounding};

  Environment air = sure(connect_environment(core));
  Sea sea = sure(connect_sea(core));
  sure(air.update());
  sure(sea.update());
  add_air(facts, air);
  add_sea(facts, sea);
  return facts;
}

Facts dug_facts(const Core& core) {
  Facts facts;
  for (const Vec2 at : {crater_place, trench_place, cut_place, snowy_crater_place})
    facts[words("at", at.x, at.y, "height")] = {words(sure(core.height(at))), post_rounding};
  facts["rut"] = {words(sure(core.height(rut_place)) < -0.02)};
  return facts;
}

Facts supply_facts(const sqlite::Supply& supply) {
  std::vector<Vec2> places;  // A store answers only for a whole tile.
  for (int y = 0; y < 16; ++y) {
    for (int x = 0; x < 16; ++x) places.push_back({x * supply.spacing, y * supply.spacing});
  }
  std::vector<double> heights(places.size(), no_height);
  std::vector<SoilProfile> profiles(places.size());
  sure(supply.heights(places, heights));
  sure(supply.profiles(places, profiles));
  Facts facts;
  for (std::size_t i = 0; i < places.size(); i += 51) {
    const std::string name = words("at", places[i].x, places[i].y);
    facts[name + " height"] = {words(heights[i]), rounding};
    for (const Stratum& stratum : std::span(profiles[i].strata).first(profiles[i].count))
      facts[name + " strata"].value += words(stratum.soil, stratum.thickness) + ";";
  }
  return facts;
}

Facts reply_facts(const Capture& conversation) {
  Facts facts;
  for (const Packet& packet : conversation) {
    if (is_from_host(packet)) continue;
    const std::string name = words("parcel", 100 + facts.size());
    const proxy::ToHost message = to_host(packet);
    facts[name] = {words("kind", message.index())};
    if (const auto* reply = std::get_if<proxy::Reply>(&message)) add_reply(facts, name, *reply);
    if (const auto* question = std::get_if<proxy::Question>(&message))
      facts[name] = {words("question", question->index(), proxy::hash_of(*question))};
  }
  return facts;
}

Facts nats_facts() {
  Settings settings = fixture_settings(1);
  settings.network.zone_cells = 2;
  const nats::Layout layout = sure(nats::Layout::create(settings, "range"));
  return {{"bucket", {layout.bucket()}},
          {"world", {layout.world()}},
          {"key of the head", {layout.key({})}},
          {"key of a tile", {layout.key({EntryKey::Kind::tile, -3, 40})}},
          {"key of a record", {layout.key({EntryKey::Kind::breach, 5, -6})}},
          {"subject of all", {layout.subject({})}},
          {"subject of a peer", {layout.subject({.to = 7})}},
          {"subject of a zone", {layout.subject({.zone = Zone{-1, 2}})}}};
}

}  // namespace dtc::test
