#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <dtc/damage.hpp>
#include <dtc/earthwork.hpp>
#include <dtc/explosion.hpp>
#include <dtc/ground.hpp>
#include <dtc/hold.hpp>
#include <dtc/mesher.hpp>
#include <dtc/modifier.hpp>
#include <dtc/network.hpp>
#include <dtc/snow.hpp>
#include <dtc/storage.hpp>
#include <dtc/view_forms.hpp>

namespace dtc {

/// The commands of a core. It has one base surface: `SupplyHeights` and `SupplyTriangles` replace each other.
using CoreCommand =
    std::variant<SupplyHeights, SupplyTriangles, SupplyProfiles, SupplyConditions, GroundChanged, ReadPoses,
                 ApplyForces, SoilResponse, SizeCrater, Send, Receive, Clock, Log, RunTasks, CheckReports,
                 Save, Load, SupplyFeatures, FeaturesChanged, DamageFeature, SupplySnow, SnowChanged,
                 CompressSnow, SnowSprayed>;

/// The commands of a view.
using ViewCommand = std::variant<CellsChanged, SupplyTriangles, Triangulate, ChooseMaterial, ApplyDelta,
                                 ApplyHeights, ApplyMeshes>;

/// Counts as of the last update.
struct Statistics {
  std::uint64_t tiles = 0;         ///< In memory, unpacked.
  std::uint64_t pending_work = 0;  ///< Above zero until explosions, earthworks and slumping are finished.
  std::uint64_t posts_sent = 0;
  std::uint64_t bytes_sent = 0;
  std::uint64_t messages_sent = 0;
  std::uint64_t messages_received = 0;
  std::uint64_t messages_refused = 0;
  /// With changes that wait to be sent, or to be shown after the delay. Here and next, a record counts as
  /// one.
  std::uint64_t unsent_tiles = 0;
  std::uint64_t unsaved_tiles = 0;
  std::uint64_t packed_tiles = 0;
  std::uint64_t spilled_tiles = 0;    ///< Left to the store.
  std::uint64_t ground_bytes = 0;     ///< Memory that tiles take, packed or not.
  std::uint64_t reports_refused = 0;  ///< Posts for which an authority did less than a client said.
  std::uint64_t writer = 0;           ///< This core's number among its peers.
  std::uint64_t epoch = 0;            ///< Rises with each reset of the exercise.
  std::uint64_t exchanges = 0;        ///< Of a remote core: round trips to its server.
  std::uint64_t unconfirmed = 0;  ///< Of a remote core: predicted frames that its server has yet to answer.
};

using SnapshotId = Id<struct SnapshotTag>;

namespace detail {
class Backend;
}

/// The Dynamic Terrain Core, which `create_core` or `proxy::connect` makes.
///
/// One thread at a time drives it; the calls marked "any thread" may run beside
/// that one. A command may make any call but `update`, `flush`, `reset`, `save`, `load`, taking or restoring
/// a snapshot, and a second `pick_up` of its own view: reads see the last finished frame, and changes take
/// effect by the next. Nothing here throws.
class Core {
 public:
  Core(Core&& other) noexcept;
  Core& operator=(Core&& other) noexcept;
  ~Core();

  /// Another handle on this core, for whatever must keep one: it holds wherever this is moved, and does not
  /// keep the core alive. Once that is destroyed, which may not happen during a call, calls fail with
  /// `stale_id`. Any thread, as for the next.
  Core borrow() const;
  /// False once it has been moved from, or what it borrowed has been destroyed.
  bool exists() const;

  /// Registers or replaces a command. An empty one brings back the default.
  Status set_command(CoreCommand command);

  /// Runs one frame, `step` seconds long. An error stops only the part that it concerns; the first is
  /// returned.
  Status update(double step);

  // Modification.

  /// The modifier is inactive until it has a pose, from `set_pose` or from `ReadPoses`.
  Result<ModifierId> add_modifier(const Shape& shape, Coupling coupling = Coupling::by_pose);
  /// The next update lays down any soil that it holds.
  Status remove_modifier(ModifierId id);
  Status set_pose(ModifierId id, const Pose& pose);
  /// What the last update gave to `ApplyForces`.
  Result<Reaction> reaction(ModifierId id) const;
  /// Queues a crater, which the next updates dig, and the damage to the features around it.
  Status detonate(const Explosion& explosion);
  /// Queues an earthwork likewise.
  Status order(const Earthwork& earthwork);

  // Features. An edit overrules `SupplyFeatures`, also for a feature that it has yet to give. It holds at
  // once, replicates and is saved.

  /// Adds or replaces all of them, or none. One that is replaced loses its damage.
  Status put_features(std::span<const Feature> features);
  Status remove_features(std::span<const FeatureId> ids);
  /// Damages or repairs them. The breaches with which a feature was supplied or put stay.
  Status set_feature_states(std::span<const FeatureId> ids, std::span<const FeatureState> states);
  /// Has each hull strike what it overlaps: call it at least once for each length that the hull moves. Unless
  /// `obstacles` is empty, it gets for each hull a feature that is still in its way, or else zero. The status
  /// may be pending.
  Status ram(std::span<const RammingHull> hulls, std::span<FeatureId> obstacles = {});
  /// Those whose extent touches the area, in the order of their ids. It may be pending. Any thread.
  Result<std::vector<Feature>> features(const Box2& area) const;

  // Snow and ice. A change holds at once, replicates and is saved. Its cost does not follow the world's size.

  /// Lays snow and ice by these rules, in place of any before; no text takes them away. After an error, which
  /// names the line, all is as it was. Places in the rules are metres east and north, whatever the axes.
  Status set_snow(std::string_view rules);
  /// Raises the snow by so many m, which fills tracks; or lowers it.
  Status add_snow(double depth);
  /// Has snow fall, settle and melt, and ice grow and thaw, by spells of weather in turn. One core of an
  /// exercise does this for all.
  Status weather_snow(std::span<const SnowWeather> spells);
  /// Any thread, as for the next four.
  Winter winter() const;
  /// Those in force, without their comments.
  Result<std::string> snow_rules() const;
  Result<SnowSample> snow(Vec2 at) const;
  Status snow(std::span<const Vec2> at, std::span<SnowSample> samples) const;
  /// Fills a texture of so many columns that covers the area, with rows in the order of rising y. Each texel
  /// has the snow at its centre. The status may be pending.
  Status snow_texture(const Box2& area, std::size_t columns, std::span<SnowTexel> texels) const;

  /// Marks the state of the ground, its features, its snow, the modifiers and the unfinished work. A tile is
  /// copied when it next changes.
  Result<SnapshotId> take_snapshot();
  /// Goes back to a snapshot, which stays. Views and peers see that as a change like any other.
  Status restore_snapshot(SnapshotId id);
  Status remove_snapshot(SnapshotId id);

  // Visualization: any thread.

  /// Ground that has already changed in the region raises its flags in the next update.
  Result<ViewId> add_view(const ViewSettings& settings = {});
  Status remove_view(ViewId id);
  Status set_command(ViewId id, ViewCommand command);
  /// Cells that enter the region catch up, and those that leave it go back to their undisturbed heights.
  Status set_region(ViewId id, const Box2& region);
  /// The next pick-up meets lower budgets for triangles, however long that takes.
  Status set_budgets(ViewId id, const Budgets& budgets);
  /// What is nearest to the eye is refined first. Only its place in plan counts.
  Status set_eye(ViewId id, const Vec3& eye);
  /// The IG has dropped a tile, with all that deltas made of it, and supplies nothing there. Say so, and the
  /// next, between the view's pick-ups.
  Status page_out(ViewId id, const Page& page);
  /// The IG has loaded a tile, or swapped its level of detail, and draws it undisturbed. The next pick-ups
  /// ask for its triangles, and bring the changes again.
  Status page_in(ViewId id, const Page& page);
  /// Lowers the view's flags, works within its budgets, and hands the IG the result in one call.
  Result<PickUp> pick_up(ViewId id);

  // Distribution.

  /// Checks a peer's message, and keeps it for the next update to merge. Any thread.
  Status receive(std::span<const std::byte> message);
  /// Sends the local changes now, without waiting for the send interval.
  Status flush();
  Status set_interest(const Interest& interest);
  /// As of the last send. Any thread.
  std::vector<Peer> peers() const;
  /// Takes the whole exercise back to the ground and the features that were supplied, on every core, and
  /// drops unfinished digging.
  Status reset();
  /// Takes the posts in an area back to undisturbed, as a change like any other.
  Status reset(const Box2& area);

  // Storage.

  /// Gives `Save` all that has changed, now.
  Status save();
  /// Takes in an entry of a store. Queries and views see it after the next update.
  Status load(std::span<const std::byte> entry, Loading how = Loading::resume);

  // Queries: any thread. The single ones fail with `no_ground` or `pending` where there is no answer.

  Result<double> height(Vec2 at) const;
  Result<Vec3> normal(Vec2 at) const;
  /// The soil `depth` metres below the present surface.
  Result<SoilId> soil(Vec2 at, double depth = 0) const;
  Result<GroundSample> sample(Vec2 at) const;
  /// Gives `no_height` over voids, and where the answer is pending, which the status then says.
  Status heights(std::span<const Vec2> at, std::span<double> heights) const;
  Status samples(std::span<const Vec2> at, std::span<GroundSample> samples) const;
  /// The weather's wetness and frost, as the host's `SupplyConditions` has adjusted them.
  Status conditions(std::span<const Vec2> at, std::span<Condition> conditions) const;

  /// The standard soils and the host's own, by `SoilId`.
  std::span<const Soil> soils() const;
  Result<SoilId> find_soil(std::string_view name) const;

  /// Boxes that hold every post that has changed. They do not overlap, and none is over 16 posts a side.
  Result<std::vector<PostBox>> changed_posts() const;
  /// Each post's change of height in metres: rows from south to north, each from west to east.
  Status read_changes(const PostBox& posts, std::span<double> changes) const;
  /// Equal on two cores when their ground, their snow and the edits of their features are equal. Its cost
  /// follows the area changed.
  Result<std::string> digest() const;
  Statistics statistics() const;

 private:
  friend class detail::Backend;
  explicit Core(std::unique_ptr<detail::Backend> backend);
  explicit Core(detail::Hold<detail::Backend> backend);

  detail::Hold<detail::Backend> backend_;
};

}  // namespace dtc
