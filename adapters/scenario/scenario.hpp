#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <dtc/assimp/mesh_terrain.hpp>
#include <dtc/dis/gateway.hpp>
#include <dtc/dis/socket.hpp>
#include <dtc/earthwork.hpp>
#include <dtc/explosion.hpp>
#include <dtc/grid.hpp>
#include <dtc/ground.hpp>
#include <dtc/simulated_link.hpp>
#include <dtc/snow.hpp>
#include <dtc/soil.hpp>
#include <dtc/view.hpp>

#include "adapters/scenario/feature_plan.hpp"
#include "adapters/scenario/vehicle_model.hpp"

namespace dtc::scenario {

struct EnvironmentPlan;
struct SeaPlan;

/// The ground's shape: a built-in terrain or files, and what those leave open.
struct TerrainSource {
  std::string builtin;
  std::vector<std::filesystem::path> files;
  std::optional<Vec2> origin;  ///< In the file's own coordinates.
  std::string crs;
  std::string band;
  std::optional<double> vertical_unit;    ///< m
  std::optional<double> horizontal_unit;  ///< m
  std::optional<double> nodata;
  std::optional<assimp::Up> up;
  std::optional<Vec2> lonlat;  ///< Of the origin, for a terrain that has no place on the Earth.
};

struct SoilMapSource {
  std::filesystem::path file;
  std::string field;
  std::string layer;
  std::string crs;
  std::map<std::string, std::vector<NamedStratum>> classes;
  bool ignore_unmapped = false;
};

/// How a dozer holds its blade.
struct Dozing {
  std::optional<double> depth;  ///< m below the undisturbed ground. Without one, the blade is carried.
  double angle = 0;             ///< Degrees that it is turned to the left, the side to which it then casts.
};

/// What an excavator does at the end of its path.
struct Digging {
  Vec2 dig_at;
  Vec2 dump_at;
  double depth = 1;                   ///< m below the undisturbed ground.
  std::optional<std::size_t> cycles;  ///< By default, as many as that depth takes.
  double cycle_time = 12;             ///< s
};

/// A vehicle, or a lone wheel, that follows a path. On a path of one place, it stands.
struct Drive {
  Role role;
  VehicleModel model;
  double speed = 0;  ///< m/s
  std::vector<Vec2> path;
  double slip = 0;  ///< Of its wheels.
  Dozing dozing;
  std::optional<Digging> digging;
  double time = 0;       ///< s at which it sets off.
  bool can_bog = false;  ///< It slows, and sticks, where the ground resists more than it grips.
};

/// Someone who walks a path from time zero, and takes a posture at its end.
struct Person {
  Role role;
  double mass = 100;  ///< kg, with what is carried.
  double speed = 0;   ///< m/s
  std::vector<Vec2> path;
  Posture posture = Posture::standing;
  std::optional<Vec2> facing;  ///< A place, at the end.
};

/// New rules for the snow, m to raise it by, or spells of weather.
struct SnowChange {
  Role role;
  double time = 0;   ///< s
  double until = 0;  ///< s. A rise or the weather is spread evenly up to then.
  std::variant<std::string, double, std::vector<SnowWeather>> what;
};

struct Detonation {
  Role role;
  double time = 0;  ///< s
  Explosion explosion;
};

struct Order {
  Role role;
  double time = 0;  ///< s
  Earthwork earthwork;
};

/// A DIS exercise, recorded or live.
struct DisPlan {
  Role role;
  bool on_every_peer = false;  ///< Each process has a gateway on its first core, whatever the role's peer.
  std::filesystem::path replay;
  std::uint16_t port = 0;
  dis::SocketSettings socket;    ///< Without a replay.
  dis::GatewaySettings gateway;  ///< The terrain gives its map.
};

/// What is left open is chosen to show the changes well.
struct PictureSettings {
  std::optional<double> heading;  ///< Degrees clockwise from north that the camera faces.
  std::optional<double> pitch;    ///< Degrees that it looks down on the changes.
  std::optional<Box2> area;       ///< What it frames.
  std::vector<double> times;      ///< s, rising, of more pictures.
  double exposure = 0;            ///< Stops brighter than the light calls for.
};

/// For a time, some peers hear only each other.
struct Partition {
  double from = 0;  ///< s
  double to = 0;    ///< s
  std::vector<std::size_t> peers;

  bool cuts_off(std::size_t peer, double time) const;
};

struct NetworkPlan {
  SimulatedLinkSettings link;
  std::vector<Partition> partitions;
  bool authority = false;  ///< Peer 0 is one, and the others are its clients.
  std::uint32_t exercise = 1;
  double delay = 0;                 ///< s
  double max_bandwidth = infinity;  ///< Bytes a second, of each core.
  double max_repair_time = 300;     ///< s after the end, within which simulated peers must agree.
};

/// What holds everywhere, whatever the weather.
struct FixedCondition {
  std::optional<double> wetness;
  std::optional<double> frost_depth;  ///< m

  SupplyConditions command() const;
};

struct Scenario {
  double duration = 0;      ///< s
  double time_step = 0.01;  ///< s
  TerrainSource terrain;
  std::vector<NamedStratum> strata;  ///< Empty for the terrain's own, or else the core's default.
  std::optional<SoilMapSource> soil_map;
  Grid grid;
  Budgets budgets;  ///< The IG's.
  std::optional<Vec2> eye;
  std::vector<Soil> soils;
  FixedCondition condition;
  Physics physics;
  std::vector<SnowChange> snow;  ///< In the order of time, starting with any [snow] table.
  std::vector<Drive> drives;
  std::vector<Person> people;
  std::vector<Detonation> detonations;
  std::vector<Order> orders;
  std::vector<FeatureFile> feature_files;
  std::vector<WrittenFeature> features;
  std::vector<Removal> removals;
  std::vector<RouteQuestion> route_questions;
  std::vector<SightQuestion> sight_questions;
  std::optional<DisPlan> dis;
  std::size_t peers = 0;
  NetworkPlan network;
  PictureSettings picture;
  std::shared_ptr<const EnvironmentPlan> environment;  ///< Null without weather, smoke, flares or a sea.
  std::shared_ptr<const SeaPlan> sea;                  ///< Null without one.

  /// The rules that hold from the start; or null.
  const std::string* first_snow_rules() const {
    return snow.empty() || snow[0].time > 0 ? nullptr : std::get_if<std::string>(&snow[0].what);
  }
};

/// Reads a TOML file. An error gives the line and the key.
Result<Scenario> read_scenario(const std::filesystem::path& path);

}  // namespace dtc::scenario
