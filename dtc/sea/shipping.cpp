#include "dtc/sea/shipping.hpp"

#include "services/base/gravity.hpp"
#include "services/base/text.hpp"

namespace dtc::sea {
namespace {

constexpr double settling_time = 5;  // s over which a wake takes the mean of a hull's draught.

Status validate(const Pose& pose, ModifierId id) {
  const auto [w, x, y, z] = pose.orientation;
  const Status status =
      first_failure({check_range("distance from the origin", length(pose.position), 0, 1e8),
                     check_range("orientation's length", std::hypot(w, length(Vec3{x, y, z})), 1e-6, 1e6),
                     check_range("speed", length(pose.velocity), 0, 1e5),
                     check_range("angular speed", length(pose.angular_velocity), 0, 1e6)});
  if (status) return {};
  return fail(ErrorCode::invalid_argument,
              {"the pose of hull ", id.index, ".", id.generation, ": its ", status.error().message});
}

/// Where the ground is pending it is taken to be far down, so that a hull does not fall through the sea.
Status sound(const Backend& core, std::span<const Vec2> places, std::span<WaterSample> water) {
  std::vector<double> bed(places.size(), no_height);
  Status status = core.heights(places, bed);
  for (std::size_t i = 0; i < bed.size(); ++i)
    water[i].depth = std::isnan(bed[i]) ? infinity : water[i].position.z - bed[i];
  return status;
}

}  // namespace

void Shipping::set(ReadPoses command) {
  read_poses_ = std::move(command);
}

void Shipping::set(ApplyForces command) {
  apply_forces_ = std::move(command);
}

Result<ModifierId> Shipping::add(const HullShape& shape) {
  if (hulls_.size() >= max_vessels)
    return fail(ErrorCode::limit_exceeded, {"a sea has at most ", max_vessels, " hulls"});
  Result<SoundHull> hull = survey(shape);
  if (!hull) return hull.error();
  const ModifierId id = hulls_.add({*std::move(hull)});
  hulls_.find(id)->reaction.id = id;
  return id;
}

Status Shipping::remove(ModifierId id) {
  if (!hulls_.remove(id)) return stale("hull", id);
  return {};
}

Status Shipping::set_pose(ModifierId id, const Pose& pose) {
  Afloat* afloat = hulls_.find(id);
  if (afloat == nullptr) return stale("hull", id);
  Status status = validate(pose, id);
  if (status) afloat->pose = pose;
  return status;
}

Result<Reaction> Shipping::reaction(ModifierId id) const {
  const Afloat* afloat = hulls_.find(id);
  if (afloat == nullptr) return stale("hull", id);
  return afloat->reaction;
}

Status Shipping::report(Watch& watch, std::span<const VesselReport> vessels) {
  return book_.report(watch.board, vessels, watch.clock);
}

Status Shipping::splash(Watch& watch, const Splash& splash) {
  return book_.splash(watch.board, splash, watch.clock);
}

std::vector<Spout> Shipping::spouts(double clock) const {
  std::vector<Spout> spouts;
  for (const auto& [id, each] : book_.splashes()) {
    if (each.start <= clock && clock < end_of(each)) spouts.push_back({id, each.splash, clock - each.start});
  }
  return spouts;
}

Status Shipping::take(Watch& watch, const Posting& posting) {
  return book_.take(posting.id, posting.value, watch.clock);
}

void Shipping::burst(Watch& watch, const Burst& burst) {
  // Over a void, there is no ground for its height to be from.
  const double under = (std::isinf(burst.water) ? 0 : burst.water) - burst.height;
  const std::optional<Splash> made = splash_of(burst.at, burst.tnt, under, burst.water);
  if (!made) return;
  if (const Status status = splash(watch, *made); !status)
    watch.errors.warn("an explosion makes no splash: " + status.error().message);
}

void Shipping::clear() {
  book_ = {};
  ripples_.clear();
}

std::shared_ptr<const Shoreline> Shipping::shore_of(const std::shared_ptr<const BedChart>& chart,
                                                    double level) {
  if (!chart || book_.tracks().empty()) return nullptr;
  // By steps, so that a tide does not chart it again in every update.
  const std::pair wanted(chart, std::round(level * 20) / 20);
  if (std::exchange(charted_, wanted) != wanted)
    shore_ = std::make_shared<const Shoreline>(*chart, wanted.second);
  return shore_;
}

std::vector<std::shared_ptr<const Disturbance>> Shipping::advance(
    Watch& watch, const std::shared_ptr<const BedChart>& chart) {
  book_.forget_ended(watch.clock);
  const ReadPlaces bed = [&](std::span<const Vec2> at, std::span<double> heights) {
    return watch.core.heights(at, heights);
  };
  watch.errors.note(ripples_.advance(book_.splashes(), watch.clock, watch.level, bed));
  std::vector disturbances{wakes_at(book_.tracks(), watch.clock, shore_of(chart, watch.level)),
                           ripples_.surface()};
  std::erase(disturbances, nullptr);
  return disturbances;
}

void Shipping::push(Watch& watch, const SeaSurface* surface) {
  // A command may replace itself, and add or remove hulls.
  const ReadPoses read_poses = read_poses_;
  std::vector<ModifierPose> poses;
  std::vector<Reaction> reactions;
  hulls_.for_each([&](ModifierId id, const Afloat& afloat) {
    poses.push_back({id, afloat.pose.value_or(Pose{}), afloat.pose || read_poses});
    reactions.emplace_back().id = id;
  });
  if (poses.empty() || !watch.errors.note(read_poses(poses))) return;

  std::vector<VesselReport> vessels;
  for (std::size_t i = 0; i < poses.size(); ++i) {
    Reaction& reaction = reactions[i];
    Afloat* afloat = hulls_.find(reaction.id);
    if (afloat == nullptr || !poses[i].active || !watch.errors.note(validate(poses[i].pose, reaction.id)))
      continue;
    afloat->pose = poses[i].pose;
    reaction.position = poses[i].pose.position;
    if (surface != nullptr) feel(watch, *surface, reaction, vessels);
  }
  for (const Reaction& reaction : reactions) {
    if (Afloat* afloat = hulls_.find(reaction.id)) afloat->reaction = reaction;
  }
  if (!watch.errors.note(ApplyForces{apply_forces_}(reactions))) return;
  for (const VesselReport& vessel : vessels) watch.errors.note(report(watch, {&vessel, 1}));
}

void Shipping::feel(Watch& watch, const SeaSurface& surface, Reaction& reaction,
                    std::vector<VesselReport>& vessels) {
  Afloat* afloat = hulls_.find(reaction.id);
  const Pose pose = *afloat->pose;
  const Basis basis = basis_of(pose.orientation);
  const std::size_t count = afloat->hull.shape.vertices.size();
  std::vector<Vec3> arms(count);
  std::vector<Vec2> places(count);
  std::vector<WaterSample> water(count);
  for (std::size_t i = 0; i < count; ++i) {
    arms[i] = basis * afloat->hull.shape.vertices[i];
    places[i] = plan(pose.position + arms[i]);
  }
  surface.find(places, water, afloat->hull.spacing, afloat->hull.shape.wake_id);
  afloat->gauge.read(water, surface.level(), watch.clock);
  const Status ground = sound(watch.core, places, water);
  afloat = hulls_.find(reaction.id);  // The supply commands have run.
  if (afloat == nullptr || (!ground.is(ErrorCode::pending) && !watch.errors.note(ground))) return;

  const HullLoad load = load_on(afloat->hull.shape, {pose.position, pose.velocity, pose.angular_velocity,
                                                     arms, water, surface.level(), afloat->gauge.rate()});
  if (load.draught == 0) return;
  Vec3 normal;
  for (const WaterSample& sample : water) normal = normal + sample.normal;
  reaction.contact = ground ? Contact::touching : Contact::pending;
  reaction.force = load.force;
  reaction.moment = load.moment;
  reaction.normal = normalized(normal);
  reaction.sinkage = load.draught;
  reaction.resistance = load.resistance;
  reaction.stiffness = sea_water_density * gravity * load.waterplane;
  reaction.damping = load.damping;

  if (afloat->hull.shape.wake_id == 0 || load.waterplane == 0) return;
  const double kept = std::exp(-std::abs(watch.clock - afloat->last_wet) / settling_time);
  afloat->mean_draught = std::lerp(load.draught, afloat->mean_draught, kept);
  afloat->last_wet = watch.clock;
  const auto& [low, high] = afloat->hull.bounds;
  vessels.push_back({afloat->hull.shape.wake_id, plan(pose.position + basis * ((low + high) * 0.5)),
                     plan(pose.velocity), std::max(high.x - low.x, least_vessel),
                     std::max(high.y - low.y, least_vessel), afloat->mean_draught});
}

}  // namespace dtc::sea
