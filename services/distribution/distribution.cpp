#include "services/distribution/distribution.hpp"

#include <chrono>
#include <random>

namespace dtc {
namespace {

constexpr double microseconds = 1e6;

/// A receive command that never runs dry must not hold up the frame.
constexpr std::size_t max_polls = 4096;

std::uint64_t new_writer() {
  std::random_device random;
  return std::uint64_t{random()} << 32U | random() | 1U;
}

std::uint32_t short_hash(std::uint64_t hash) {
  return static_cast<std::uint32_t>(mixed(hash));
}

}  // namespace

Status validate(const NetworkSettings& settings) {
  return first_failure(
      {check_range("network.send_interval", settings.send_interval, 0, 3600),
       check_range("network.message_size", static_cast<double>(settings.message_size), 256, max_message_size),
       check_range("network.max_clock_lead", settings.max_clock_lead, 0, 1e10),
       check_range("network.max_inbox", static_cast<double>(settings.max_inbox),
                   max_message_posts * sizeof(StampedPost), infinity)});
}

Distribution::Distribution(Ground& ground, std::string_view terrain_name, const NetworkSettings& settings)
    : ground_(ground),
      settings_(settings),
      world_{
          .exercise = settings.exercise,
          .terrain = short_hash(Hasher().text(terrain_name).value()),
          .grid = short_hash(Hasher().number(ground.grid().spacing).word(ground.grid().cell_posts).value()),
          .soils = short_hash(ground.soils().hash()),
          .soil_count = ground.soils().all().size()},
      sender_{settings.writer != 0 ? settings.writer : new_writer()} {}

Status Distribution::refuse(Status why) {
  ++refused_;
  return why;
}

Result<std::uint64_t> Distribution::read_clock() const {
  double seconds = 0;
  if (const Clock clock = clock_) {
    if (Status status = clock(seconds); !status) return status.error();
  } else {
    seconds = std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
  }
  if (Status status = check_range("the time from the 'clock' command", seconds, 0, 1e12); !status) {
    return Error{ErrorCode::command_failed, status.error().message};
  }
  return static_cast<std::uint64_t>(seconds * microseconds);
}

Status Distribution::receive(std::span<const std::byte> message) {
  Result<Posts> posts = decode(world_, message);
  if (!posts) return refuse(posts.status());
  const std::size_t bytes = sizeof(Posts) + posts->size() * sizeof(StampedPost);
  const std::scoped_lock lock(inbox_mutex_);
  if (!inbox_.empty() && inbox_bytes_ + bytes > settings_.max_inbox) {
    return refuse(
        fail(ErrorCode::limit_exceeded, {"a message was refused, because the inbox is full: call update more "
                                         "often, or raise network.max_inbox"}));
  }
  inbox_.push_back(*std::move(posts));
  inbox_bytes_ += bytes;
  return {};
}

void Distribution::poll(FirstError& errors) {
  const Receive command = receive_;
  if (!command) return;
  std::vector<std::byte> message;
  for (std::size_t i = 0; i < max_polls; ++i) {
    {
      // What does not fit stays with the host until the next frame.
      const std::scoped_lock lock(inbox_mutex_);
      if (inbox_bytes_ + max_message_posts * sizeof(StampedPost) > settings_.max_inbox) return;
    }
    message.clear();
    if (!errors.note(command(message)) || message.empty()) return;
    errors.note(receive(message));
  }
}

void Distribution::merge(FirstError& errors) {
  poll(errors);
  std::unique_lock lock(inbox_mutex_);
  if (inbox_.empty()) return;
  lock.unlock();
  const Result<std::uint64_t> now = read_clock();
  if (!errors.note(now.status())) return;
  lock.lock();
  const std::vector<Posts> messages = std::exchange(inbox_, {});
  inbox_bytes_ = 0;
  lock.unlock();
  for (const Posts& posts : messages) errors.note(merge(posts, *now));
}

Status Distribution::merge(const Posts& posts, std::uint64_t now) {
  std::uint64_t latest = 0;
  for (const StampedPost& post : posts) latest = std::max(latest, post.stamp.time);
  const double lead = (static_cast<double>(latest) - static_cast<double>(now)) / microseconds;
  if (latest > logical_time_ && lead > settings_.max_clock_lead) {
    return refuse(
        fail(ErrorCode::foreign_message, {"a message was refused: its sender's clock is ", lead,
                                          " s ahead; set the clocks, or raise network.max_clock_lead"}));
  }
  logical_time_ = std::max(logical_time_, latest);
  ++traffic_.messages_received;

  for (auto post = posts.begin(); post != posts.end();) {
    const TileIndex index = tile_of(post->index);
    Tile& tile = ground_.touch(index);
    TileStamps& stamps = stamps_[index];
    const auto unsent = unsent_.find(index);
    for (; post != posts.end() && tile_of(post->index) == index; ++post) {
      const std::int32_t slot = slot_of(post->index);
      // An unsent local change will be stamped later than this, so it wins here as it will everywhere.
      if (post->stamp <= stamps[slot] || (unsent != unsent_.end() && unsent->second.test(slot))) continue;
      stamps.set(slot, post->stamp);
      ground_.merge(tile, slot, post->post);
    }
  }
  return {};
}

void Distribution::note(std::span<const TileChange> changes) {
  for (const TileChange& change : changes) {
    if (change.local.any()) unsent_[change.tile->index] |= change.local;
  }
}

Status Distribution::advance(double step) {
  since_send_ += step;
  // The allowance keeps rounding in the sum of the steps from costing a frame.
  if (since_send_ < settings_.send_interval * (1 - 1e-9)) return {};
  return send();
}

Status Distribution::send() {
  const Send command = send_;
  if (!command || unsent_.empty()) return {};
  since_send_ = 0;
  const Result<std::uint64_t> now = read_clock();
  if (!now) return now.status();
  logical_time_ = std::max(logical_time_ + 1, *now);
  while (!unsent_.empty()) {
    if (Status status = send(command, take_unsent({logical_time_, sender_.writer})); !status) return status;
  }
  return {};
}

Distribution::Posts Distribution::take_unsent(const Stamp& stamp) {
  Posts posts;
  for (; !unsent_.empty() && posts.size() < 4 * max_message_posts; unsent_.erase(unsent_.begin())) {
    const Tile& tile = *ground_.find(unsent_.begin()->first);
    TileStamps& stamps = stamps_[tile.index];
    unsent_.begin()->second.for_each([&](std::int32_t slot) {
      stamps.set(slot, stamp);
      posts.push_back({post_of(tile.index, slot), tile.posts[slot], stamp});
    });
  }
  return posts;
}

Status Distribution::send(const Send& command, std::span<const StampedPost> posts) {
  while (!posts.empty()) {
    const std::size_t packed =
        encode(world_, {sender_.writer, sender_.sequence + 1}, posts, settings_.message_size, buffer_);
    if (Status status = command(buffer_); !status) {
      for (const StampedPost& post : posts) unsent_[tile_of(post.index)].set(slot_of(post.index));
      return status;
    }
    ++sender_.sequence;
    ++traffic_.messages_sent;
    traffic_.posts_sent += packed;
    traffic_.bytes_sent += buffer_.size();
    posts = posts.subspan(packed);
  }
  return {};
}

Traffic Distribution::traffic() const {
  Traffic traffic = traffic_;
  traffic.messages_refused = refused_;
  return traffic;
}

}  // namespace dtc
