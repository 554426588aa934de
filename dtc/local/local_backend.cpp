#include "dtc/local/local_backend.hpp"

#include "dtc/local/bulletins.hpp"
#include "dtc/local/change_signal.hpp"
#include "dtc/local/role.hpp"
#include "dtc/local/snow_book.hpp"
#include "dtc/local/wrecker.hpp"
#include "services/distribution/distribution.hpp"
#include "services/ground/queries.hpp"
#include "services/ground/snow_queries.hpp"
#include "services/modification/crater.hpp"
#include "services/modification/modification.hpp"
#include "services/visualization/visualization.hpp"

namespace dtc {
namespace {

constexpr std::size_t max_snapshots = 4096;
constexpr std::size_t max_terrain_name = 1024;  // bytes

class LocalBackend final : public OpenBackend {
 public:
  LocalBackend(const Settings& settings, SoilTable soils, const SoilProfile& strata, Triangulate triangulate)
      : ground_(settings.grid, std::move(soils), strata, settings.reserved_memory),
        modification_(ground_, settings.physics),
        distribution_(ground_, settings.terrain_name, settings.network, settings.storage),
        role_(make_role(settings.network, ground_, modification_, distribution_)),
        visualization_(ground_, std::move(triangulate)),
        book_(distribution_.records(), followers_, std::bind_front(&Distribution::now, &distribution_),
              settings.network.role == NetworkRole::client),
        snow_(distribution_.records(), ground_, book_, followers_,
              std::bind_front(&Distribution::now, &distribution_),
              settings.network.role == NetworkRole::client),
        bulletins_(distribution_.records(), ground_.base(), snow_,
                   std::bind_front(&Distribution::writer, &distribution_),
                   settings.network.role == NetworkRole::client,
                   [this](const SupplyConditions& conditions, bool /*is_hosts*/) {
                     ground_.base().set(conditions);
                     followers_.tell_of_supplies();
                   }),
        storage_(settings.storage) {
    changed_.connect([this](auto changes, FirstError& /*errors*/) { distribution_.note(changes); });
    changed_.connect([this](auto changes, FirstError& errors) {
      visualization_.notify(changes, snow_.take_change(), errors);
    });
    changed_.connect([this](auto changes, FirstError& errors) { errors.note(tell_observer(changes)); });
    statistics_.set({.writer = distribution_.writer()});
  }

  Status set_command(CoreCommand command) override {
    std::visit([this](auto& own) { set(std::move(own)); }, command);
    if (is_supply(command)) followers_.tell_of_supplies();
    snow_.follow();
    return {};
  }

  Status update(double step) override {
    if (Status status = validate_step(step); !status) return status;
    return drive([&](FirstError& errors) {
      distribution_.merge(errors);
      follow_epoch();
      snow_.follow();
      bulletins_.advance(step, errors);
      role_->before_step(step, errors);
      modification_.update(step, errors);
      role_->after_step(step);
      wrecker_.advance(errors);
      visualization_.advance(step);
      changed_(ground_.publish(), errors);
      book_.announce(errors);
      snow_.announce(errors);
      distribution_.advance(step, errors);
      tidy(step, errors);
    });
  }

  Status flush() override {
    return drive([&](FirstError& errors) {
      snow_.follow();
      publish(errors);
      role_->flush();
      errors.note(distribution_.flush());
    });
  }

  Status set_interest(const Interest& interest) override { return distribution_.set_interest(interest); }
  std::vector<Peer> peers() const override { return distribution_.peers(); }
  Status reset() override {
    return drive([&](FirstError& errors) {
      errors.note(distribution_.reset());
      follow_epoch();
      snow_.follow();
      bulletins_.follow();
      publish(errors);
    });
  }
  Status reset_area(const Box2& area) override {
    return drive([&](FirstError& errors) {
      publish(errors);
      errors.note(distribution_.reset(area));
      publish(errors);
    });
  }
  Status save() override {
    return drive([&](FirstError& errors) {
      publish(errors);
      errors.note(distribution_.save());
    });
  }
  Status load(std::span<const std::byte> entry, Loading how) override {
    return drive([&](FirstError& errors) {
      errors.note(distribution_.load(entry, how));
      follow_epoch();
      bulletins_.follow();
      // A long resume cannot wait for the next update to pack what it has opened.
      constexpr std::size_t most_open = 2560;
      const bool crowded = ground_.counts().open > most_open;
      if (!crowded && ground_.counts().bytes <= storage_.memory_limit) return;
      publish(errors);
      errors.note(ground_.tidy(now_, crowded ? 0 : storage_.pack_time, storage_.memory_limit));
    });
  }

  Ground& ground() override { return ground_; }
  Modification& modification() override { return modification_; }
  Distribution& distribution() override { return distribution_; }
  Status dig(const Explosion& explosion) override { return role_->order(explosion); }
  void redraw_snow() override { snow_.redraw(); }
  Status adopt(std::uint64_t epoch, std::span<const StampedPost> posts) override {
    return drive([&](FirstError& errors) {
      errors.note(distribution_.adopt(epoch, posts));
      follow_epoch();
      publish(errors);
    });
  }

  Result<ModifierId> add_modifier(const Shape& shape, Coupling coupling) override {
    return role_->add(shape, coupling);
  }
  Status remove_modifier(ModifierId id) override { return role_->remove(id); }
  Status set_pose(ModifierId id, const Pose& pose) override { return modification_.set_pose(id, pose); }
  Result<Reaction> reaction(ModifierId id) const override { return modification_.reaction(id); }
  Status detonate(const Explosion& explosion) override {
    const double water = bulletins_.water_at(explosion.at, *this);
    Status status = wrecker_.detonate(explosion, [&] {
      return is_drowned(explosion, water) ? validate(explosion) : role_->order(explosion);
    });
    if (status) bulletins_.note(explosion, water);
    return status;
  }

  Status order(const Earthwork& earthwork) override { return role_->order(earthwork); }

  Status put_features(std::span<const Feature> features) override { return reshaped(book_.put(features)); }
  Status remove_features(std::span<const FeatureId> ids) override { return reshaped(book_.remove(ids)); }
  Status set_feature_states(std::span<const FeatureId> ids, std::span<const FeatureState> states) override {
    return book_.set_states(ids, states);
  }
  Status ram(std::span<const RammingHull> hulls, std::span<FeatureId> obstacles) override {
    return wrecker_.ram(hulls, obstacles);
  }
  Result<std::vector<Feature>> features(const Box2& area) const override { return book_.features(area); }

  Status set_snow(std::string_view rules) override { return snow_.set_rules(rules); }
  Status add_snow(double depth) override { return snow_.add(depth); }
  Status weather_snow(std::span<const SnowWeather> spells) override { return snow_.weather(spells); }
  Winter winter() const override { return snow_.winter(); }
  Result<std::string> snow_rules() const override { return snow_.rules(); }
  Status snow(std::span<const Vec2> at, std::span<SnowSample> samples) const override {
    return query_snow(ground_, at, samples);
  }

  Result<SnapshotId> take_snapshot() override {
    if (snapshots_.size() >= max_snapshots)
      return fail(ErrorCode::limit_exceeded, {"a core holds at most ", max_snapshots, " snapshots"});
    SnapshotId id;
    const Status status = drive([&](FirstError& errors) {
      publish(errors);
      id = snapshots_.add({ground_.start_backup(), modification_.snapshot(), distribution_.records().all(),
                           wrecker_.blasts()});
    });
    if (!status) return status.error();
    return id;
  }

  Status restore_snapshot(SnapshotId id) override {
    if (!snapshots_.find(id)) return stale("snapshot", id);
    return drive([&](FirstError& errors) {
      const Result<Stamp> now = distribution_.records().end() > 0 ? distribution_.now() : Stamp{};
      if (!errors.note(now.status()) || !snapshots_.find(id)) return;
      const Snapshot& snapshot = *snapshots_.find(id);
      if (!errors.note(ground_.restore(*snapshot.ground))) return;
      modification_.restore(snapshot.modification);
      distribution_.restore(snapshot.records, *now);
      wrecker_.blasts() = snapshot.blasts;
      snow_.follow();
      bulletins_.follow();
      changed_(ground_.publish(), errors);
    });
  }

  Status remove_snapshot(SnapshotId id) override {
    return snapshots_.remove(id) ? Status{} : stale("snapshot", id);
  }

  Result<ViewId> add_view(const ViewSettings& settings) override { return visualization_.add(settings); }
  Status remove_view(ViewId id) override { return visualization_.remove(id); }

  Status set_command(ViewId id, ViewCommand command) override {
    return tell_view(id, {},
                     [&](View& view) { std::visit([&](auto& own) { view.set(std::move(own)); }, command); });
  }
  Status set_region(ViewId id, const Box2& region) override {
    Status valid = validate_region(region);
    if (const auto view = visualization_.find(id); valid && view) valid = (*view)->check_region(region);
    return tell_view(id, valid, [&](View& view) { view.set_region(region); });
  }
  Status set_budgets(ViewId id, const Budgets& budgets) override {
    return tell_view(id, validate(budgets), [&](View& view) { view.set_budgets(budgets); });
  }
  Status set_eye(ViewId id, const Vec3& eye) override {
    return tell_view(id, validate_eye(eye), [&](View& view) { view.set_eye(eye); });
  }
  Status page(ViewId id, const Page& page, bool resident) override {
    if (Status valid = validate(page); !valid) return valid;
    const auto view = visualization_.find(id);
    return view ? (*view)->page(page, resident) : view.status();
  }

  Result<PickUp> pick_up(ViewId id) override { return pick_up_within(id, infinity); }
  Result<PickUp> pick_up_within(ViewId id, double seconds) override {
    const auto view = visualization_.find(id);
    if (!view) return view.error();
    return (*view)->pick_up(log_.get(), steady_seconds, seconds);
  }

  Status receive(std::span<const std::byte> message) override { return distribution_.receive(message); }

  Status heights(std::span<const Vec2> at, std::span<double> heights) const override {
    return query_heights(ground_, at, heights);
  }
  Status samples(std::span<const Vec2> at, std::span<GroundSample> samples) const override {
    return query_samples(ground_, at, samples);
  }
  Result<SoilId> soil(Vec2 at, double depth) const override { return query_soil(ground_, at, depth); }
  std::span<const Soil> soils() const override { return ground_.soils().all(); }
  Result<SoilId> find_soil(std::string_view name) const override { return dtc::find_soil(soils(), name); }
  Result<std::vector<PostBox>> changed_posts() const override { return ground_.changed_posts(); }
  Status read_changes(const PostBox& posts, std::span<double> changes) const override {
    return query_changes(ground_, posts, changes);
  }
  Result<std::string> digest() const override {
    return dtc::digest(ground_, distribution_.records().values_digest());
  }
  Statistics statistics() const override { return statistics_.get(); }

  const Grid& grid() const override { return ground_.grid(); }
  Status conditions(std::span<const Vec2> at, std::span<Condition> conditions) const override {
    return bulletins_.conditions(at, conditions);
  }
  Followers& followers() override { return followers_; }
  Noticeboard& board() override { return bulletins_; }

 private:
  struct Snapshot {
    std::shared_ptr<const Ground::Backup> ground;
    Modification::Snapshot modification;
    std::vector<SharedRecord> records;
    std::deque<Explosion> blasts;
  };

  /// Hands a command to the service that takes it.
  template <class C>
  void set(C command) {
    if constexpr (requires { ground_.base().set(command); }) {
      ground_.base().set(std::move(command));
    } else if constexpr (requires { modification_.set(command); }) {
      modification_.set(std::move(command));
    } else if constexpr (requires { book_.set(command); }) {
      book_.set(std::move(command));
    } else if constexpr (requires { snow_.set(command); }) {
      snow_.set(std::move(command));
    } else {
      distribution_.set(std::move(command));
    }
  }
  void set(const CheckReports& command) { role_->set(command); }
  void set(SupplyConditions command) { bulletins_.set(std::move(command)); }
  void set(Clock command) {
    bulletins_.set(command);
    distribution_.set(std::move(command));
  }
  void set(DamageFeature command) { wrecker_.set(std::move(command)); }
  void set(Log command) { log_.set(std::move(command)); }
  void set(GroundChanged command) { observer_ = std::move(command); }

  Status reshaped(Status status) {
    snow_.follow();
    return status;
  }

  Status tell_view(ViewId id, Status valid, const auto& tell) {
    if (!valid) return valid;
    const auto view = visualization_.find(id);
    if (view) tell(**view);
    return view.status();
  }

  /// Tells everyone of what has been written, if anything has. `load` leaves that to the next call.
  void publish(FirstError& errors) {
    if (const auto changes = ground_.publish(); !changes.empty()) changed_(changes, errors);
  }

  void tidy(double step, FirstError& errors) {
    errors.note(ground_.tidy(now_ += step, storage_.pack_time, storage_.memory_limit));
  }

  /// After a reset, soil that is in tools or in the air is gone too.
  void follow_epoch() {
    if (std::exchange(epoch_, distribution_.epoch()) == distribution_.epoch()) return;
    modification_.restore({});
    // On joining, a core hears of a reset that is older than its blasts, and only a client's are kept.
    role_->clear();
    if (role_->pending_work() == 0) wrecker_.blasts().clear();
  }

  /// Runs work of the driving thread, which a command cannot start again.
  Status drive(const auto& work) {
    if (driving_.exchange(true)) return running_already();
    const std::unique_ptr<LocalBackend, void (*)(LocalBackend*)> release(
        this, [](LocalBackend* self) { self->driving_ = false; });
    FirstError errors(log_.get());
    work(errors);
    const Traffic traffic = distribution_.traffic();
    const TileCounts tiles = ground_.counts();
    statistics_.set({tiles.open,
                     modification_.pending_work() + role_->pending_work() + wrecker_.blasts().size(),
                     traffic.posts_sent, traffic.bytes_sent, traffic.messages_sent, traffic.messages_received,
                     traffic.messages_refused, distribution_.unsent_tiles(), distribution_.unsaved_tiles(),
                     tiles.packed, tiles.spilled, tiles.bytes, role_->reports_refused(),
                     distribution_.writer(), distribution_.epoch()});
    return errors.status();
  }

  Status tell_observer(std::span<const TileChange> changes) {
    if (changes.empty() || (!observer_ && followers_.empty())) return {};
    boxes_.clear();
    for (const TileChange& change : changes) {
      if (!empty(change.box)) boxes_.push_back(change.box);
    }
    followers_.tell(boxes_);
    return boxes_.empty() ? Status{} : GroundChanged{observer_}(boxes_);
  }

  Ground ground_;
  Modification modification_;
  Distribution distribution_;
  std::unique_ptr<Duties> role_;
  Visualization visualization_;
  Followers followers_;
  FeatureBook book_;
  SnowBook snow_;
  Bulletins bulletins_;
  Wrecker wrecker_{book_};
  ChangeSignal changed_;
  Slots<SnapshotId, Snapshot> snapshots_;

  StorageSettings storage_;
  double now_ = 0;           // Simulated seconds.
  std::uint64_t epoch_ = 0;  // That the modifiers are in.
  GroundChanged observer_;
  std::vector<PostBox> boxes_;
  Shared<Log> log_;
  Shared<Statistics> statistics_;
  std::atomic<bool> driving_ = false;
};

}  // namespace

Status validate(const Settings& settings) {
  return first_failure(
      {validate(settings.grid), validate(settings.network), validate(settings.storage),
       validate(settings.physics),
       check_range("the length of terrain_name", static_cast<double>(settings.terrain_name.size()), 0,
                   max_terrain_name),
       check_range("reserved_memory", static_cast<double>(settings.reserved_memory), 0, 1e12)});
}

Status validate_step(double step) {
  return check_range("the time step", step, 0, 3600);
}

bool is_supply(const CoreCommand& command) {
  return std::holds_alternative<SupplyHeights>(command) || std::holds_alternative<SupplyTriangles>(command) ||
         std::holds_alternative<SupplyProfiles>(command) ||
         std::holds_alternative<SupplyConditions>(command) || std::holds_alternative<SupplyFeatures>(command);
}

Error running_already() {
  return fail(ErrorCode::busy, {"the core is running already: no command or second thread may update, "
                                "flush, reset, save, load, or take or restore a snapshot"});
}

Result<std::unique_ptr<OpenBackend>> make_local_backend(const Settings& settings,
                                                        Triangulate default_triangulate) {
  if (const Status valid = validate(settings); !valid) return valid.error();
  Result<SoilTable> soils = SoilTable::create(settings.soils);
  if (!soils) return soils.error();
  const Result<SoilProfile> strata = soils->profile(settings.strata);
  if (!strata) return fail(strata.error().code, {"strata: ", strata.error().message});
  return std::unique_ptr<OpenBackend>(
      std::make_unique<LocalBackend>(settings, *std::move(soils), *strata, std::move(default_triangulate)));
}

}  // namespace dtc
