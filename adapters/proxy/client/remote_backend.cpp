#include <dtc/proxy.hpp>

#include "adapters/proxy/client/mail.hpp"
#include "adapters/proxy/client/session.hpp"
#include "dtc/local/bulletins.hpp"
#include "dtc/local/local_backend.hpp"
#include "services/base/guard.hpp"
#include "services/ground/queries.hpp"
#include "services/ground/snow_queries.hpp"
#include "services/modification/crater.hpp"
#include "services/modification/winter_step.hpp"

namespace dtc::proxy {
namespace {

/// A server that is further behind will not catch up.
constexpr std::uint64_t max_unconfirmed = 2000;

class RemoteBackend final : public Backend {
 public:
  RemoteBackend(const Settings& settings, const ConnectionSettings& client, const SoilTable& soils,
                const SoilProfile& usual)
      : held_{settings, client, soils, usual} {
    // What a query has learnt of the relief would otherwise be missing from the forecasts.
    held_.snow.set_apart(&Forecaster::is_recording);
  }

  Status connect() {
    return drive([&](FirstError& errors) { return ask(NoCall{}, errors); });
  }

  Status set_command(CoreCommand command) override {
    Status status = std::visit([this](auto& own) { return set(std::move(own)); }, command);
    if (dtc::is_supply(command)) held_.followers.tell_of_supplies();
    held_.snow.follow();
    return status;
  }

  Status update(double step) override {
    if (Status status = validate_step(step); !status) return status;
    return drive([&](FirstError& errors) {
      session_.tend(errors);
      held_.snow.follow();
      bulletins_.advance(step, errors);
      held_.wrecker.advance(errors);
      const Status status = run_frame(step, errors);
      held_.book.announce(errors);
      held_.snow.announce(errors);
      errors.note(held_.mirror.tidy(step));
      return first_failure({late_error(), status});
    });
  }

  Result<ModifierId> add_modifier(const Shape& shape, Coupling coupling) override {
    const Result<AddModifier> added = held_.predictor.add(shape, coupling);
    if (!added) return added.error();
    session_.queue(*added);
    return added->id;
  }
  Status remove_modifier(ModifierId id) override {
    if (Status status = held_.predictor.remove(id); !status) return status;
    held_.blender.forget(id);
    session_.queue(RemoveModifier{id});
    return {};
  }
  Status set_pose(ModifierId id, const Pose& pose) override { return held_.predictor.set_pose(id, pose); }
  Result<Reaction> reaction(ModifierId id) const override { return held_.predictor.reaction(id); }
  Status detonate(const Explosion& explosion) override {
    const double water = bulletins_.water_at(explosion.at, *this);
    Status status = held_.wrecker.detonate(explosion, [&] {
      return is_drowned(explosion, water) ? dtc::validate(explosion) : queue(held_.ledger.add(explosion));
    });
    if (status) bulletins_.note(explosion, water);
    return status;
  }
  Status order(const Earthwork& earthwork) override { return queue(held_.ledger.add(earthwork)); }

  Status put_features(std::span<const Feature> features) override {
    return reshaped(held_.book.put(features));
  }
  Status remove_features(std::span<const FeatureId> ids) override { return reshaped(held_.book.remove(ids)); }
  Status set_feature_states(std::span<const FeatureId> ids, std::span<const FeatureState> states) override {
    return held_.book.set_states(ids, states);
  }
  Status ram(std::span<const RammingHull> hulls, std::span<FeatureId> obstacles) override {
    return held_.wrecker.ram(hulls, obstacles);
  }
  Result<std::vector<Feature>> features(const Box2& area) const override { return held_.book.features(area); }

  Status set_snow(std::string_view rules) override { return held_.snow.set_rules(rules); }
  Status add_snow(double depth) override { return held_.snow.add(depth); }
  Status weather_snow(std::span<const SnowWeather> spells) override { return held_.snow.weather(spells); }
  Winter winter() const override { return held_.snow.winter(); }
  Result<std::string> snow_rules() const override { return held_.snow.rules(); }
  Status snow(std::span<const Vec2> at, std::span<SnowSample> samples) const override {
    const Forecaster::Recording paused(nullptr);
    return query_snow(ground(), at, samples);
  }

  Result<SnapshotId> take_snapshot() override {
    SnapshotId id;
    const Status status = drive([&](FirstError& errors) {
      id = snapshots_.add({});
      Status taken = ask(TakeSnapshot{id}, errors);
      *snapshots_.find(id) = {held_.predictor.snapshot(), held_.ledger, held_.wrecker.blasts()};
      return taken;
    });
    if (status) return id;
    static_cast<void>(remove_snapshot(id));
    return status.error();
  }
  Status restore_snapshot(SnapshotId id) override {
    if (!snapshots_.find(id)) return stale("snapshot", id);
    return drive([&](FirstError& errors) {
      Status status = ask(RestoreSnapshot{id}, errors);
      if (const Snapshot* snapshot = status ? snapshots_.find(id) : nullptr) {
        held_.predictor.restore(snapshot->modifiers);
        held_.ledger.restore(snapshot->ledger);
        held_.wrecker.blasts() = snapshot->blasts;
        held_.blender.clear();
      }
      return status;
    });
  }
  Status remove_snapshot(SnapshotId id) override {
    if (!snapshots_.remove(id)) return stale("snapshot", id);
    session_.queue(RemoveSnapshot{id});
    return {};
  }

  Result<ViewId> add_view(const ViewSettings& settings) override { return held_.views.add(settings); }
  Status remove_view(ViewId id) override { return held_.views.remove(id); }
  Status set_command(ViewId id, ViewCommand command) override {
    return held_.views.set_command(id, std::move(command));
  }
  Status set_region(ViewId id, const Box2& region) override { return held_.views.set_region(id, region); }
  Status set_budgets(ViewId id, const Budgets& budgets) override {
    return held_.views.set_budgets(id, budgets);
  }
  Status set_eye(ViewId id, const Vec3& eye) override { return held_.views.set_eye(id, eye); }
  Status page(ViewId id, const Page& page, bool resident) override {
    return held_.views.page(id, page, resident);
  }
  Result<PickUp> pick_up(ViewId id) override {
    const Forecaster::Recording paused(nullptr);
    return held_.views.pick_up(id,
                               {.hello = {.key = held_.key},
                                .log = held_.commands.get<Log>(),
                                .answer = [this](Question& question) { return held_.respond(question); }});
  }

  Status receive(std::span<const std::byte> message) override { return mail_.receive(message); }
  Status flush() override {
    return drive([&](FirstError& errors) {
      const Status status = ask(Flush{}, errors);
      return first_failure({late_error(), status});
    });
  }
  Status set_interest(const Interest& interest) override {
    Status valid = first_failure({validate_region(interest.region), validate_region(interest.nearby)});
    if (valid) session_.queue(held_.interest.emplace(interest));
    return valid;
  }
  std::vector<Peer> peers() const override { return held_.peers.get(); }
  Status reset() override { return call(Reset{}); }
  Status reset_area(const Box2& area) override { return call(Reset{area}); }
  Status save() override { return call(SaveNow{}); }
  Status load(std::span<const std::byte> entry, Loading how) override {
    if (entry.size() > max_part_size)
      return fail(ErrorCode::limit_exceeded, {"an entry has at most ", max_part_size, " bytes"});
    return call(LoadEntry{{entry.begin(), entry.end()}, how});
  }

  // A command may query, and what that asks of the supply is of no use to the server.
  Status heights(std::span<const Vec2> at, std::span<double> heights) const override {
    const Forecaster::Recording paused(nullptr);
    return query_heights(ground(), at, heights);
  }
  Status samples(std::span<const Vec2> at, std::span<GroundSample> samples) const override {
    const Forecaster::Recording paused(nullptr);
    return query_samples(ground(), at, samples);
  }
  Result<SoilId> soil(Vec2 at, double depth) const override {
    const Forecaster::Recording paused(nullptr);
    return query_soil(ground(), at, depth);
  }
  std::span<const Soil> soils() const override { return held_.soils.all(); }
  Result<SoilId> find_soil(std::string_view name) const override { return dtc::find_soil(soils(), name); }
  Result<std::vector<PostBox>> changed_posts() const override { return ground().changed_posts(); }
  Status read_changes(const PostBox& posts, std::span<double> changes) const override {
    return query_changes(ground(), posts, changes);
  }
  Result<std::string> digest() const override {
    return dtc::digest(ground(), held_.mirror.records().values_digest());
  }
  Statistics statistics() const override { return statistics_.get(); }

  const Grid& grid() const override { return held_.settings.grid; }
  Status conditions(std::span<const Vec2> at, std::span<Condition> conditions) const override {
    return bulletins_.conditions(at, conditions);
  }
  Followers& followers() override { return held_.followers; }
  Noticeboard& board() override { return bulletins_; }

 private:
  struct Snapshot {
    Modification::Snapshot modifiers;
    Ledger ledger;
    std::deque<Explosion> blasts;
  };

  const Ground& ground() const { return held_.mirror.ground(); }

  template <class C>
  Status set(C command) {
    if constexpr (std::is_same_v<C, SoilResponse> || std::is_same_v<C, RunTasks> ||
                  std::is_same_v<C, CompressSnow>) {
      return command ? only_local(C::name) : Status{};
    } else if constexpr (requires { held_.forecaster.recorded(command); }) {
      // The one replaces the other.
      if constexpr (std::is_same_v<C, SupplyHeights>) held_.commands.set(SupplyTriangles{});
      if constexpr (std::is_same_v<C, SupplyTriangles>) held_.commands.set(SupplyHeights{});
      supply(held_.forecaster.recorded(command));
      held_.forecaster.take();
    } else if constexpr (std::is_same_v<C, CheckReports>) {
      if (command && held_.client.mode == Mode::pipelined) {
        return fail(ErrorCode::invalid_argument,
                    {"a pipelined core takes no '", C::name,
                     "' command, for which its server would wait in every frame"});
      }
    } else if constexpr (std::is_same_v<C, ReadPoses>) {
      held_.predictor.set(command);
    } else if constexpr (requires { held_.book.set(command); }) {
      held_.book.set(command);
    } else if constexpr (requires { held_.snow.set(command); }) {
      held_.snow.set(command);
    } else if constexpr (std::is_same_v<C, DamageFeature>) {
      held_.wrecker.set(command);
    } else if constexpr (std::is_same_v<C, Clock>) {
      bulletins_.set(command);
    }
    session_.queue(held_.commands.set(std::move(command)));
    return {};
  }
  Status set(SupplyConditions command) {
    bulletins_.set(std::move(command));
    return {};
  }

  /// The server reads the weather's conditions for itself, unless it has to ask the host anyway.
  void supply_conditions(const SupplyConditions& conditions, bool is_hosts) {
    supply(is_hosts ? held_.forecaster.recorded(conditions) : conditions);
    held_.followers.tell_of_supplies();
    if (!is_hosts && !held_.commands.get<SupplyConditions>()) return;
    held_.forecaster.take();
    session_.queue(held_.commands.set(is_hosts ? conditions : SupplyConditions{}));
  }

  void supply(auto command) { held_.mirror.ground().base().set(std::move(command)); }
  void supply(SupplyFeatures command) { held_.book.set(std::move(command)); }
  void supply(SupplySnow command) { held_.snow.set(std::move(command)); }

  Status reshaped(Status status) {
    held_.snow.follow();
    return status;
  }

  Status queue(const Result<Job>& job) {
    if (job) session_.queue(*job);
    return job.status();
  }

  void forward_mail(FirstError& errors) {
    if (!session_.online()) {
      mail_.collect({}, errors);  // The peers will send it again.
      return;
    }
    for (Change& message : mail_.collect(held_.commands.get<Receive>(), errors))
      session_.queue(std::move(message));
  }

  /// Returns the server's error, which the host's log has heard from there.
  Status run_frame(double step, FirstError& errors) {
    forward_mail(errors);
    Conversation* server = session_.online();
    const bool waits = server && held_.client.mode == Mode::blocking;
    Conversation::Prediction prediction;
    Frame frame = [&] {
      const Forecaster::Recording recording(server ? &held_.forecaster : nullptr);
      return held_.predictor.step(step, !waits, errors, prediction.errors);
    }();
    std::vector<Reaction> reactions = held_.predictor.reactions(frame.poses);
    session_.queue_records();
    // A copy, since the frame is sent before a blocking core has its reactions.
    const std::vector<ModifierPose> poses =
        held_.commands.get<SnowSprayed>() ? frame.poses : std::vector<ModifierPose>{};
    Status status;
    if (waits) {
      frame.predicted = held_.mirror.predicted().take(unlimited);
      server->request(std::move(frame), std::move(prediction));
      std::optional<Reply> reply = server->await(errors);
      // Without a reply, the last forces hold for one more frame.
      if (reply && reply->reactions.size() == reactions.size()) reactions = std::move(reply->reactions);
      if (reply) status = reply->status;
      apply(reactions, poses, step, errors);
    } else {
      prediction.reactions = reactions;
      held_.blender.blend(reactions, step);
      apply(reactions, poses, step, errors);
      if (server) send_ahead(*server, std::move(frame), std::move(prediction));
    }
    session_.check(errors);
    return status;
  }

  void apply(std::span<const Reaction> reactions, std::span<const ModifierPose> poses, double step,
             FirstError& errors) {
    held_.predictor.report(reactions);
    if (reactions.empty() || !errors.note(held_.commands.get<ApplyForces>()(reactions))) return;
    std::vector<Spray> sprays;
    find_sprays(poses, reactions, step, sprays);
    if (!sprays.empty()) errors.note(held_.commands.get<SnowSprayed>()(sprays));
  }

  void send_ahead(Conversation& server, Frame frame, Conversation::Prediction prediction) {
    held_.mirror.publish(server.next_frame());
    frame.predicted = held_.mirror.predicted().take(unlimited);
    server.request(std::move(frame), std::move(prediction));
    if (server.unconfirmed() <= max_unconfirmed) return;
    server.connection().fail(fail(ErrorCode::unreachable, {"the server at ", held_.client.address, " is ",
                                                           max_unconfirmed, " frames behind this host"}));
  }

  Status late_error() {
    Conversation* server = session_.online();
    return server ? server->take_late_error() : Status{};
  }

  Status ask(Call call, FirstError& errors) {
    const Result<Reply> reply = session_.call(std::move(call), errors);
    return reply ? reply->status : reply.status();
  }

  Status call(Call what) {
    return drive([&](FirstError& errors) { return ask(std::move(what), errors); });
  }

  /// Runs work of the driving thread, which a command cannot start again, and tells the host what it changed.
  Status drive(const std::function<Status(FirstError&)>& work) {
    if (driving_.exchange(true)) return running_already();
    const std::unique_ptr<RemoteBackend, void (*)(RemoteBackend*)> release(
        this, [](RemoteBackend* self) { self->driving_ = false; });
    FirstError errors(held_.commands.get<Log>());
    const Status status = work(errors);
    const Conversation* server = session_.online();
    held_.mirror.publish(server ? server->next_frame() : 0);
    const std::vector<PostBox> changes = held_.mirror.take_changes();
    held_.snow.follow();
    bulletins_.follow();
    held_.followers.tell(changes);
    if (!changes.empty()) held_.views.note_changed_ground();
    held_.views.announce(errors);
    if (!changes.empty()) errors.note(held_.commands.get<GroundChanged>()(changes));

    Statistics counts = held_.statistics;
    counts.pending_work =
        std::max<std::uint64_t>(counts.pending_work, held_.ledger.pending()) + held_.wrecker.blasts().size();
    counts.unconfirmed = server ? server->unconfirmed() : 0;
    statistics_.set(counts);
    return first_failure({errors.status(), status});
  }

  Holdings held_;
  Mail mail_{ground(), held_.settings};
  Slots<SnapshotId, Snapshot> snapshots_;
  Session session_{held_};
  Bulletins bulletins_{held_.mirror.records(),
                       ground().base(),
                       held_.snow,
                       [this] { return held_.mirror.writer(); },
                       held_.settings.network.role == NetworkRole::client,
                       std::bind_front(&RemoteBackend::supply_conditions, this)};
  Shared<Statistics> statistics_;
  std::atomic<bool> driving_ = false;
};

}  // namespace

Result<Core> connect(const Settings& settings, const ConnectionSettings& client) {
  return guarded([&]() -> Result<Core> {
    if (const Status valid = first_failure({dtc::validate(settings), validate(client)}); !valid)
      return valid.error();
    if (settings.network.delay > 0)
      return fail(ErrorCode::invalid_argument, {"a remote core takes no network.delay: use a local core"});
    const Result<SoilTable> soils = SoilTable::create(settings.soils);
    if (!soils) return soils.error();
    const Result<SoilProfile> strata = soils->profile(settings.strata);
    if (!strata) return fail(strata.error().code, {"strata: ", strata.error().message});
    auto own = std::make_unique<RemoteBackend>(settings, client, *soils, *strata);
    RemoteBackend& remote = *own;
    Result<std::unique_ptr<Backend>> backend = in_axes(std::move(own), settings.axes);
    if (!backend) return backend.error();
    if (const Status valid = (*backend)->set_interest({client.region}); !valid) return valid.error();
    if (const Status connected = remote.connect(); !connected) return connected.error();
    return Backend::into_core(*std::move(backend));
  });
}

}  // namespace dtc::proxy
