#include "adapters/proxy/server/guest.hpp"

#include "adapters/proxy/server/stand_ins.hpp"
#include "services/base/guard.hpp"
#include "services/distribution/distribution.hpp"
#include "services/modification/modification.hpp"

namespace dtc::proxy {
namespace {

Error out_of_turn() {
  return {ErrorCode::bad_message, "a message of the proxy came out of turn"};
}

/// Replies to each request with what `work` returns, and with what the commands have gathered meanwhile.
void converse(Lane& lane, const auto& work) {
  while (std::optional<ToServer> message = lane.next()) {
    auto* request = std::get_if<Request>(&*message);
    if (!request) return lane.refuse(out_of_turn());
    lane.reply.status = guarded([&] { return work(*request); });
    lane.send(std::exchange(lane.reply, {}));
  }
}

void log_to_host(Severity severity, std::string_view text) {
  constexpr std::size_t most = 1024;
  std::vector<Logged>& log = Lane::current().reply.log;
  if (log.size() < most) log.push_back({severity, std::string(text)});
}

void note_snow(const Winter& /*winter*/, const Box2& /*area*/) {
  Lane::current().reply.snow_changed = true;
}

}  // namespace

Guest::Guest(const Hello& hello, std::unique_ptr<OpenBackend> core, std::shared_ptr<Commons> commons)
    : core_(std::move(core)),
      pipelined_(hello.pipelined),
      max_inbox_(std::min(hello.settings->network.max_inbox, max_request_size)),
      seat_(std::move(commons)),
      modifiers_(*core_, *hello.settings) {
  const auto poll = [this](Bytes& message) {
    if (polled_.empty()) return;
    message = std::move(polled_.front());
    polled_.pop_front();
    polled_size_ -= message.size() + sizeof(Bytes);
  };
  static_cast<void>(first_failure(
      {core_->set_command(Log(&log_to_host)), core_->set_command(Receive(poll)),
       core_->set_command(SnowChanged(&note_snow)),
       core_->set_command(GroundChanged([this](std::span<const PostBox> parts) { changed_.add(parts); }))}));
}

void Guest::serve_frames(Lane& lane) {
  frames_ = &lane;
  converse(lane, [&](Request& request) { return carry_out(request, lane); });
}

void Guest::serve_pick_ups(Lane& lane) {
  converse(lane, [&](const Request& request) -> Status {
    const auto* call = std::get_if<PickUpView>(&request.call);
    if (!call) return out_of_turn();
    const Status changed = views_.apply(request.view_changes);
    const Result<PickUp> done = views_.pick_up(*call);
    if (done) lane.reply.picked_up = *done;
    return first_failure({changed, done.status()});
  });
}

Status Guest::carry_out(Request& request, Lane& lane) {
  clock_status_ = request.clock_status;
  clock_ = request.clock;
  FirstError errors{Log(&log_to_host)};
  // First, so that what the host does after another's reset is not lost in it.
  if (joined_) errors.note(catch_up());
  if (joined_) take_records();
  for (Change& change : request.changes) errors.note(apply(change));
  errors.note(views_.apply(request.view_changes));
  for (Forecasts& each : forecasts_) each.renew(request.forecasts);
  const Status status = std::visit([&](const auto& call) { return run(call); }, request.call);
  // A clock that has failed the call would fail this too.
  if (const Status shared = joined_ ? share() : Status{}; status) errors.note(shared);
  if (joined_) share_records();
  lane.reply.standing = modifiers_.standing();
  lane.reply.statistics = core_->statistics();
  lane.reply.peers = core_->peers();
  return first_failure({errors.status(), status});
}

Status Guest::apply(Change& change) {
  return std::visit(
      [&](auto& own) {
        if constexpr (requires { modifiers_.apply(own); }) {
          return modifiers_.apply(own);
        } else {
          return apply(own);
        }
      },
      change);
}

Status Guest::apply(const Registered& command) {
  if (command.kind == kind_of<Clock, CoreCommand>()) {
    const Clock clock([this](double& time) {
      time = clock_;
      return clock_status_;
    });
    return core_->set_command(command.present ? clock : Clock{});
  }
  if (command.kind == kind_of<Save, CoreCommand>()) host_saves_ = command.present;
  if (const std::optional<Topic> topic = topic_of(command)) {
    forecasts_on(*topic).clear();
    // The other answers may depend on the terrain.
    if (topic == Topic::shape) std::ranges::for_each(forecasts_, &Forecasts::clear);
  }
  std::optional<CoreCommand> own = stand_in(command, std::bind_front(&Guest::supply, this), core_->soils());
  return own ? core_->set_command(*std::move(own)) : Status{};
}

Status Guest::apply(const Interest& interest) {
  Status status = core_->set_interest(interest);
  if (status) seat_.set_region(cells_touching(core_->ground().grid(), interest.region));
  return status;
}

Status Guest::apply(Received& received) {
  if (!received.polled) {
    static_cast<void>(core_->receive(received.message));
  } else if (polled_size_ < max_inbox_) {
    polled_size_ += polled_.emplace_back(std::move(received.message)).size() + sizeof(Bytes);
  }
  return {};
}

Status Guest::apply(const RemoveSnapshot& change) {
  const auto node = snapshots_.extract(number_of(change.id));
  return node ? core_->remove_snapshot(node.mapped()) : Status{};
}

Status Guest::apply(StampedRecord& record) {
  if (!in_range(record))
    return fail(ErrorCode::bad_message, {"a record in a message of the proxy is damaged"});
  Distribution& distribution = core_->distribution();
  // A host that comes back brings records from before a reset that it has missed.
  if (record.stamp.time > distribution.epoch())
    distribution.records().merge(std::make_shared<const StampedRecord>(std::move(record)), true);
  return {};
}

Status Guest::apply(const RedrawSnow& /*change*/) {
  core_->redraw_snow();
  return {};
}

Status Guest::run(const News& replica) {
  const Result<std::vector<StampedPost>> posts = unpack(replica, core_->soils().size());
  return posts ? seat_.commons().adopt(replica.epoch, *posts) : posts.status();
}

Status Guest::run(const Join& /*call*/) {
  joined_ = true;
  Status status = catch_up();
  take_records();
  return status;
}

Status Guest::run(const Frame& frame) {
  if (!joined_ || frame.poses.size() > max_host_modifiers || !std::ranges::all_of(frame.predicted, is_part))
    return out_of_turn();
  Status updated = modifiers_.update(frame, frames_->reply.reactions);
  changed_.add(frame.predicted);
  return updated;
}

Status Guest::run(const SaveNow& /*call*/) {
  if (!seat_.commons().has_store()) return core_->save();
  share_records();
  return first_failure({host_saves_ ? core_->save() : Status{}, seat_.commons().commit()});
}

Status Guest::run(const TakeSnapshot& call) {
  if (snapshots_.size() >= max_host_snapshots || snapshots_.contains(number_of(call.id)))
    return fail(ErrorCode::limit_exceeded,
                {"a remote core holds at most ", max_host_snapshots, " snapshots"});
  const Result<SnapshotId> id = core_->take_snapshot();
  if (id) snapshots_[number_of(call.id)] = *id;
  return id.status();
}

Status Guest::run(const RestoreSnapshot& call) {
  const auto found = snapshots_.find(number_of(call.id));
  if (found != snapshots_.end()) return core_->restore_snapshot(found->second);
  return fail(ErrorCode::stale_id, {"the snapshot was lost with the connection on which it was taken"});
}

Status Guest::run(const PickUpView& /*call*/) {
  return out_of_turn();
}

Answer Guest::supply(Question question) {
  Lane& lane = Lane::current();
  if (&lane != frames_) return lane.ask(std::move(question));
  const std::uint64_t hash = hash_of(question);
  Forecasts& forecasts = forecasts_on(topic_of(question));
  if (std::optional<Answer> answer = forecasts.find(hash)) return *std::move(answer);
  if (!pipelined_ || !core_->modification().can_wait()) return lane.ask(std::move(question));
  // A pipelined host answers once a frame, and its wheels should not wait for a crater's ground.
  if (forecasts.want(hash)) lane.reply.wanted.push_back(std::move(question));
  return {pending()};
}

Status Guest::publish() {
  return core_->adopt(core_->distribution().epoch(), {});
}

Status Guest::catch_up() {
  // A bound, since the others may change the ground as fast as we take it.
  for (int turns = 0; frames_->is_open() && turns < 100'000; ++turns) {
    Result<std::optional<Commons::Seat::Share>> taken = seat_.take();
    if (!taken || !*taken) return taken.status();
    const auto& [epoch, posts, more] = **taken;
    const std::vector<TileIndex> idle = closed_tiles(core_->ground(), posts);
    Status status = core_->adopt(epoch, posts);
    // Where ours won, the others must hear of them, though they have not changed here.
    for_each_tile_run(posts, [&](TileIndex /*tile*/, std::span<const StampedPost> run) {
      PostBox part;
      for (const StampedPost& each : run) part = joined(part, {each.index, each.index});
      changed_.add(part);
    });
    if (!status || !more) return status;
    if (status = share(); !status) return status;
    frames_->send(std::exchange(frames_->reply.news, {}));
    close_again(core_->ground(), idle);
  }
  return {};
}

Status Guest::share() {
  const std::uint64_t epoch = core_->distribution().epoch();
  Status stamped = core_->distribution().stamp();
  const bool is_reset = std::exchange(shared_epoch_, epoch) != epoch;
  frames_->reply.news = {epoch};
  if (changed_.empty() && !is_reset) return stamped;
  Parts unshared;
  FirstError errors;
  errors.note(stamped);
  std::vector<StampedPost> posts;
  do {
    const std::vector<PostBox> parts = changed_.take(tiles_per_news);
    posts.clear();
    errors.note(read_parts(core_->ground(), parts, posts));
    // A reset has cleared the rest for everyone.
    if (is_reset)
      std::erase_if(posts, [](const StampedPost& each) { return each == StampedPost{each.index}; });
    if (!errors.status() || !errors.note(seat_.give(epoch, posts))) unshared.add(parts);
    frames_->reply.news = pack(epoch, posts);
    if (!changed_.empty()) frames_->send(frames_->reply.news);
  } while (!changed_.empty());
  changed_ = std::move(unshared);
  return errors.status();
}

void Guest::take_records() {
  Distribution& distribution = core_->distribution();
  for (const SharedRecord& record : seat_.take_records(distribution.epoch()))
    distribution.records().merge(record, true);
}

void Guest::share_records() {
  const Distribution& distribution = core_->distribution();
  while (shared_position_ != distribution.records().end()) {
    const std::vector<SharedRecord> records =
        distribution.records().read(shared_position_, record_bytes_per_news);
    seat_.give_records(distribution.epoch(), records);
    News news{distribution.epoch()};
    for (const SharedRecord& record : records) news.records.push_back(*record);
    if (!records.empty()) frames_->send(std::move(news));
  }
}

Standing Guest::wind_up(const std::atomic<bool>& is_back) {
  constexpr int patience = 256;  // Updates without a change, in which a survey may still be under way.
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(10);
  modifiers_.remove_all();
  for (int idle = 0; joined_ && idle < patience; ++idle) {
    static_cast<void>(guarded([&] {
      const Status updated = modifiers_.update({}, frames_->reply.reactions);
      if (!changed_.empty()) idle = 0;
      return first_failure({updated, share()});
    }));
    frames_->reply = {};
    if (is_back || core_->statistics().pending_work == 0 || std::chrono::steady_clock::now() > end) break;
  }
  return modifiers_.standing();
}

}  // namespace dtc::proxy
