#include "adapters/proxy/server/lodge.hpp"

#include "services/base/guard.hpp"

namespace dtc::proxy {
namespace {

constexpr std::size_t max_standings = 1024;

/// The host looks ahead for its base surface, and takes no memory here before it needs it.
Settings for_server(Settings settings) {
  settings.physics.prefetch_time = 0;
  settings.reserved_memory = 0;
  settings.network.max_inbox = std::min(settings.network.max_inbox, max_request_size);
  return settings;
}

}  // namespace

void Lodge::log(Severity severity, std::initializer_list<Words> pieces) const {
  static_cast<void>(settings_.log(severity, fail({}, pieces).message));
}

Status Lodge::serve(Stream& stream) {
  Lane lane(stream, settings_.max_message_rate, settings_.max_byte_rate);
  const std::optional<ToServer> first = lane.next();
  if (!first) return lane.refusal();
  const auto* hello = std::get_if<Hello>(&*first);
  if (!hello) return Error{ErrorCode::bad_message, "a stream of the proxy must begin with a greeting"};
  const Status admitted = guarded([&]() -> Status {
    if (hello->version == protocol_version)
      return hello->settings ? serve_frames(*hello, lane) : serve_pick_ups(*hello, lane);
    return fail(ErrorCode::foreign_message, {"the host speaks version ", hello->version,
                                             " of the proxy's protocol, and the server ", protocol_version});
  });
  if (!admitted) {
    log(Severity::warning, {"refused ", stream.peer(), ": ", admitted.error().message});
    lane.send(Reply{admitted});
  }
  return lane.refusal();
}

Status Lodge::open_commons(const Settings& settings) {
  if (commons_ && !commons_->is_vacant()) return commons_->admit(settings);
  Result<std::shared_ptr<Commons>> opened = Commons::open(settings, settings_);
  if (opened) commons_ = *opened;
  return opened.status();
}

Result<std::shared_ptr<Lodge::Room>> Lodge::admit(const Hello& hello, Lane& lane) {
  Result<std::unique_ptr<OpenBackend>> core =
      make_local_backend(for_server(*hello.settings), default_triangulate());
  if (!core) return core.error();
  std::unique_lock lock(mutex_);
  // A host that has given up on a stream may be back before we have noticed.
  for (auto earlier = rooms_.find(hello.key); earlier != rooms_.end(); earlier = rooms_.find(hello.key)) {
    earlier->second->is_back = true;
    for (Stream* stream : earlier->second->streams) stream->cancel();
    left_.wait(lock);
  }
  if (rooms_.size() >= settings_.max_hosts)
    return fail(ErrorCode::limit_exceeded,
                {"the server has ", rooms_.size(), " hosts already; raise its max_hosts"});
  if (Status status = open_commons(*hello.settings); !status) return status.error();
  const auto room = std::make_shared<Room>();
  room->guest = std::make_shared<Guest>(hello, *std::move(core), commons_);
  room->streams.push_back(&lane.stream());
  lane.reply.news.epoch = commons_->epoch();
  for (const auto& [key, standing] : standings_) {
    if (key == hello.key) lane.reply.standing = standing;
  }
  return rooms_[hello.key] = room;
}

Status Lodge::serve_frames(const Hello& hello, Lane& lane) {
  const Result<std::shared_ptr<Room>> room = admit(hello, lane);
  if (!room) return room.status();
  const std::string peer = lane.stream().peer();
  Status served = guarded([&] {
    log(Severity::note, {"host ", peer, " has come"});
    lane.send(std::exchange(lane.reply, {}));
    (*room)->guest->serve_frames(lane);
    return Status{};
  });
  leave(hello.key, **room, lane);
  log(Severity::note,
      {"host ", peer, " has gone", lane.refusal() ? "" : ": " + lane.refusal().error().message});
  return served;
}

void Lodge::leave(std::uint64_t key, Room& room, Lane& lane) {
  std::unique_lock lock(mutex_);
  room.is_leaving = true;
  room.streams.remove(&lane.stream());
  for (Stream* stream : room.streams) stream->cancel();
  lock.unlock();
  Standing standing = is_stopping_ ? Standing{} : room.guest->wind_up(room.is_back);
  lock.lock();
  rooms_.erase(key);
  left_.notify_all();
  // A stream that took no job leaves the last word to the one before it.
  if (standing.taken == 0) return;
  std::erase_if(standings_, [&](const auto& each) { return each.first == key; });
  standings_.emplace_back(key, std::move(standing));
  if (standings_.size() > max_standings) standings_.pop_front();
}

Status Lodge::serve_pick_ups(const Hello& hello, Lane& lane) {
  std::unique_lock lock(mutex_);
  const auto found = rooms_.find(hello.key);
  // Twice as many, since those of removed views may linger.
  if (found == rooms_.end() || found->second->is_leaving ||
      found->second->streams.size() > 2 * max_host_views)
    return Error{ErrorCode::unreachable, "the server has no such host, or too many streams of its"};
  const std::shared_ptr<Room> room = found->second;
  room->streams.push_back(&lane.stream());
  lock.unlock();
  Status served = guarded([&] {
    lane.send(Reply{});
    room->guest->serve_pick_ups(lane);
    return Status{};
  });
  lock.lock();
  room->streams.remove(&lane.stream());
  lock.unlock();
  return served;
}

void Lodge::advance(double seconds) {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<Commons> commons = commons_;
  lock.unlock();
  const Status status = commons ? commons->advance(seconds) : Status{};
  if (!status && std::exchange(last_error_, status.error().message) != status.error().message)
    log(Severity::error, {last_error_});
}

Status Lodge::close() {
  const std::scoped_lock lock(mutex_);
  const std::shared_ptr<Commons> commons = std::exchange(commons_, nullptr);
  return commons && commons->has_store() ? commons->commit() : Status{};
}

}  // namespace dtc::proxy
