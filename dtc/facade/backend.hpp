#pragma once

#include <dtc/axes.hpp>
#include <dtc/core.hpp>

namespace dtc {

class Adviser;
class Followers;
class Noticeboard;

namespace detail {

/// What stands behind a `Core`, which documents these calls. They may throw: the `Core` catches.
class Backend {
 public:
  Backend();
  virtual ~Backend();

  static Core into_core(std::unique_ptr<Backend> backend) { return Core(std::move(backend)); }
  static std::shared_ptr<Backend> behind(const Core& core) { return core.backend_.lock(); }

  virtual Status set_command(CoreCommand command) = 0;
  virtual Status update(double step) = 0;

  virtual Result<ModifierId> add_modifier(const Shape& shape, Coupling coupling) = 0;
  virtual Status remove_modifier(ModifierId id) = 0;
  virtual Status set_pose(ModifierId id, const Pose& pose) = 0;
  virtual Result<Reaction> reaction(ModifierId id) const = 0;
  virtual Status detonate(const Explosion& explosion) = 0;
  virtual Status order(const Earthwork& earthwork) = 0;
  virtual Result<SnapshotId> take_snapshot() = 0;
  virtual Status restore_snapshot(SnapshotId id) = 0;
  virtual Status remove_snapshot(SnapshotId id) = 0;

  virtual Status put_features(std::span<const Feature> features) = 0;
  virtual Status remove_features(std::span<const FeatureId> ids) = 0;
  virtual Status set_feature_states(std::span<const FeatureId> ids, std::span<const FeatureState> states) = 0;
  virtual Status ram(std::span<const RammingHull> hulls, std::span<FeatureId> obstacles) = 0;
  virtual Result<std::vector<Feature>> features(const Box2& area) const = 0;

  virtual Status set_snow(std::string_view rules) = 0;
  virtual Status add_snow(double depth) = 0;
  virtual Status weather_snow(std::span<const SnowWeather> spells) = 0;
  virtual Winter winter() const = 0;
  virtual Result<std::string> snow_rules() const = 0;
  virtual Status snow(std::span<const Vec2> at, std::span<SnowSample> samples) const = 0;

  virtual Result<ViewId> add_view(const ViewSettings& settings) = 0;
  virtual Status remove_view(ViewId id) = 0;
  virtual Status set_command(ViewId id, ViewCommand command) = 0;
  virtual Status set_region(ViewId id, const Box2& region) = 0;
  virtual Status set_budgets(ViewId id, const Budgets& budgets) = 0;
  virtual Status set_eye(ViewId id, const Vec3& eye) = 0;
  virtual Status page(ViewId id, const Page& page, bool resident) = 0;
  virtual Result<PickUp> pick_up(ViewId id) = 0;

  virtual Status receive(std::span<const std::byte> message) = 0;
  virtual Status flush() = 0;
  virtual Status set_interest(const Interest& interest) = 0;
  virtual std::vector<Peer> peers() const = 0;
  virtual Status reset() = 0;
  virtual Status reset_area(const Box2& area) = 0;
  virtual Status save() = 0;
  virtual Status load(std::span<const std::byte> entry, Loading how) = 0;

  virtual Status heights(std::span<const Vec2> at, std::span<double> heights) const = 0;
  virtual Status samples(std::span<const Vec2> at, std::span<GroundSample> samples) const = 0;
  virtual Status conditions(std::span<const Vec2> at, std::span<Condition> conditions) const = 0;
  virtual Result<SoilId> soil(Vec2 at, double depth) const = 0;
  virtual std::span<const Soil> soils() const = 0;
  virtual Result<SoilId> find_soil(std::string_view name) const = 0;
  virtual Result<std::vector<PostBox>> changed_posts() const = 0;
  virtual Status read_changes(const PostBox& posts, std::span<double> changes) const = 0;
  virtual Result<std::string> digest() const = 0;
  virtual Statistics statistics() const = 0;

  // For services that a host makes on a core, and runs beside it. Any thread.

  /// The same core in metres east, north and up.
  virtual Backend& native() { return *this; }
  virtual const Grid& grid() const = 0;
  virtual Followers& followers() = 0;
  /// It is for the driving thread.
  virtual Noticeboard& board() = 0;

  /// The `Core` tells it of the host's calls.
  Adviser& adviser() { return *adviser_; }

 private:
  std::unique_ptr<Adviser> adviser_;
};

}  // namespace detail

using detail::Backend;

/// It expires with the core, wherever that has been moved.
std::weak_ptr<Backend> backend_of(const Core& core);

/// Puts a backend that works in metres, east, north and up into a host's own axes and units.
Result<std::unique_ptr<Backend>> in_axes(std::unique_ptr<Backend> backend, const Axes& axes);

}  // namespace dtc
