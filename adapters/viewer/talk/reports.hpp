#pragma once

// What a page is told in JSON. page/messages.ts documents these.

#include <optional>
#include <string>
#include <vector>

#include <dtc/core.hpp>
#include <dtc/mobility.hpp>
#include <dtc/sea_state.hpp>
#include <dtc/sky.hpp>

#include "adapters/scenario/scenery.hpp"

namespace dtc::viewer {

struct Hello {
  std::string title;
  std::vector<Soil> soils;
  std::vector<scenario::VehicleModel> models;
  Box2 bounds;
  Vec3 start;
  double view_distance = 0;
  double cell_size = 0;
  std::vector<scenario::Lake> lakes;
  GeoOrigin geo_origin;
  std::optional<std::string> stealth;
  std::vector<Vec3> hulls;  ///< Lengths, beams and heights. A page has them after the models.
};

struct BladeFigures {
  double height = 0;
  double force = 0;
  double carried = 0;
};

struct Figures {
  double speed = 0;
  Vec3 force;
  double slip = 0;
  double sinkage = 0;
  SoilId soil = 0;
  std::optional<BladeFigures> blade;
  bool blocked = false;
  double snow = 0;
  std::optional<double> water;
};

struct Likeness {
  std::string id;
  std::string name;
  std::size_t model = 0;
  Vec3 position;
  Quaternion orientation;
  std::vector<Vec3> wheels;
  double steer = 0;
  Vec2 travel;
  std::optional<Vec3> tool;
  std::optional<Figures> figures;
};

struct JournalSpan {
  double first = 0;
  double last = 0;
  std::optional<double> at;
};

struct Plume {
  Vec3 at;
  Vec3 velocity;
  double rate = 0;  ///< kg/s
};

struct SeaReading {
  SeaState state;
  SeaSummary summary;
};

struct State {
  double time = 0;
  bool paused = false;
  std::vector<Likeness> vehicles;
  Vec2 step_time;
  std::uint64_t steps = 0;
  JournalSpan journal;
  std::size_t tabs = 0;
  std::vector<Peer> peers;
  Statistics statistics;
  std::vector<Plume> plumes;
  std::optional<SeaReading> sea;
};

struct Mail {
  Budgets budgets;
  std::vector<CellIndex> flags;
  PickUp picked_up;
  double time = 0;
  std::optional<double> settled;
};

/// A feature, with the heights of the undisturbed ground under its points and then its holes.
struct DrapedFeature {
  Feature feature;
  std::vector<double> heights;
};

struct Tree {
  Vec3 foot;
  double height = 0;
  double crown = 0;
  bool conifer = false;
  std::optional<double> fallen;
};

struct SceneryBlock {
  std::string name;
  std::optional<Box2> area;
  std::vector<DrapedFeature> features;
  std::vector<Tree> trees;
};

struct Wintry {
  Winter winter;
  const char* ploughed = "";
};

struct Flash {
  Vec3 at;
  double tnt = 0;
};

struct Way {
  RouteOutcome outcome = RouteOutcome::pending;
  std::vector<Vec3> points;
  double length = 0;
  double seconds = 0;
  std::optional<Vec3> cut;
};

struct Sight {
  Vec3 from;
  Vec3 to;
  Sighting sighting;
};

struct Costs {
  Box2 area;
  int side = 0;
  std::vector<int> speeds;
};

struct Heights {
  double id = 0;
  std::vector<double> heights;
};

struct Notice {
  Severity severity = Severity::note;
  std::string text;
};

std::string to_json(const Hello& hello);
std::string to_json(const State& state);
std::string to_json(const Mail& mail);
std::string to_json(const SceneryBlock& block);
std::string to_json(const Wintry& wintry);
std::string to_json(const Flash& flash);
std::string to_json(const Way& way);
std::string to_json(const Sight& sight);
std::string to_json(const Costs& costs);
std::string to_json(const Heights& heights);
std::string to_json(const Notice& notice);

}  // namespace dtc::viewer
