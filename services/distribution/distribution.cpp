#include "services/distribution/distribution.hpp"

#include "services/base/clocks.hpp"
#include "services/base/random_number.hpp"

namespace dtc {
namespace {

NetworkSettings with_writer(NetworkSettings settings) {
  if (settings.writer == 0) settings.writer = random_number();
  return settings;
}

}  // namespace

World world_of(const Ground& ground, std::string_view terrain_name, std::uint32_t exercise) {
  const auto shortened = [](std::uint64_t hash) { return static_cast<std::uint32_t>(mixed(hash)); };
  return {exercise, shortened(Hasher().text(terrain_name).value()),
          shortened(Hasher().number(ground.grid().spacing).word(ground.grid().cell_posts).value()),
          shortened(ground.soils().hash()),
          std::make_shared<const World::Source>(World::Source{std::string(terrain_name), ground.grid()})};
}

Status validate(const NetworkSettings& settings) {
  return first_failure(
      {check_range("network.send_interval", settings.send_interval, 0, 3600),
       check_range("network.message_size", static_cast<double>(settings.message_size), 256, max_message_size),
       check_range("network.max_clock_lead", settings.max_clock_lead, 0, 1e10),
       check_range("network.max_inbox", static_cast<double>(settings.max_inbox),
                   max_message_posts * sizeof(StampedPost), infinity),
       check_range("the length of network.name", static_cast<double>(settings.name.size()), 0, max_name_size),
       check_range("network.role", static_cast<int>(settings.role), 0,
                   static_cast<int>(NetworkRole::controller)),
       check_range("network.max_bandwidth", settings.max_bandwidth, 2000, infinity),
       check_range("network.distant_interval", settings.distant_interval, 0, 3600),
       check_range("network.delay", settings.delay, 0, 60),
       check_range("network.zone_cells", settings.zone_cells, 0, 1e6),
       check_range("network.max_report_depth", settings.max_report_depth, 0, 1000)});
}

Distribution::Distribution(Ground& ground, std::string_view terrain_name, NetworkSettings settings,
                           const StorageSettings& storage)
    : settings_(with_writer(std::move(settings))),
      world_(world_of(ground, terrain_name, settings_.exercise)),
      replica_(ground, settings_.writer, settings_.delay),
      archive_(ground, replica_, records_, world_, storage),
      inbox_(world_, settings_.writer, ground.soils().all().size(), settings_.max_inbox),
      roster_(settings_.writer),
      outbox_(replica_, settings_, {.world = world_, .writer = settings_.writer, .role = settings_.role}) {}

Result<std::uint64_t> read_time(const Clock& clock) {
  double seconds = 0;
  if (clock) {
    if (Status status = clock(seconds); !status) return status.error();
  } else {
    seconds = system_seconds();
  }
  if (Status status = check_range("the time from the 'clock' command", seconds, 0, 1e12); !status) {
    return Error{ErrorCode::command_failed, status.error().message};
  }
  return static_cast<std::uint64_t>(seconds * microseconds);
}

Result<Stamp> Distribution::now() const {
  const Result<std::uint64_t> clock = read_clock();
  if (!clock) return clock.error();
  return Stamp{*clock, settings_.writer};
}

void Distribution::restore(std::span<const SharedRecord> earlier, Stamp now) {
  records_.restore(earlier, now, [&](const RecordKey& key) {
    return settings_.role != NetworkRole::client || (is_open_to_clients(key) && records_.is_ours(key));
  });
}

void Distribution::review_peers() {
  peers_.set(roster_.review(replica_.digests().total(), records_.digest(), now_));
}

Status Distribution::set_interest(const Interest& interest) {
  if (Status status = first_failure({validate_region(interest.region), validate_region(interest.nearby)});
      !status)
    return status;
  const auto tiles_of = [&](const Box2& area) {
    const PostBox posts = common(cells_touching(replica_.ground().grid(), area), all_tiles);
    return empty(posts) ? PostBox{{0, 0}, {-1, -1}} : posts;
  };
  const PostBox region = tiles_of(interest.region);
  const PostBox near = tiles_of(interest.nearby);
  has_news_ = has_news_ || region != wanted_region_ || near != near_;
  wanted_region_ = region;  // A command may call this in the middle of a round.
  near_ = near;
  return {};
}

void Distribution::advance(double step, FirstError& errors) {
  now_ += step;
  // The allowance keeps rounding in the sum of the steps from costing a frame.
  const bool is_round = now_ - last_send_ >= settings_.send_interval - 1e-7;
  errors.note(is_round ? send(false, step) : send_between_rounds(step));
  if (archive_.due(step)) errors.note(save(false));
}

void Distribution::begin_epoch(std::uint64_t epoch) {
  replica_.begin_epoch(epoch);
  records_.clear(epoch);
  trade_.clear();
  outbox_.clear();
  answerer_.clear();
  asker_.start_over(wanted_region_);
  for (auto& [writer, member] : roster_.members()) {
    member.beat.reset();
    member.missing.clear();
  }
  notes_out_.clear();
  notes_.clear();
  reports_.clear();
  has_news_ = true;
  review_peers();
}

Status Distribution::refuse_client(std::string_view what) const {
  if (settings_.role != NetworkRole::client) return {};
  return fail(ErrorCode::invalid_argument,
              {"a client may not ", what, "; its authority or a controller may"});
}

Status Distribution::reset() {
  if (Status status = refuse_client("reset the exercise"); !status) return status;
  const Result<std::uint64_t> clock = read_clock();
  if (clock) begin_epoch(std::max(time() + 1, *clock));
  return clock.status();
}

Status Distribution::reset(const Box2& area) {
  if (Status status = first_failure({refuse_client("reset an area"), validate_region(area)}); !status)
    return status;
  const double spacing = replica_.ground().grid().spacing;
  constexpr double slack = 1e-6;  // In spacings: a post on the border is in.
  const PostBox posts{{ceil_index(area.min.x / spacing - slack), ceil_index(area.min.y / spacing - slack)},
                      {floor_index(area.max.x / spacing + slack), floor_index(area.max.y / spacing + slack)}};
  return replica_.undisturb(common(posts, all_tiles));
}

Status Distribution::save(bool all) {
  const Result<std::uint64_t> clock = read_clock();
  if (!clock) return clock.status();
  return archive_.save(*clock, all, outbox_.fresh());
}

Status Distribution::load(std::span<const std::byte> entry, Loading how) {
  const Result<Message> message = archive_.read(entry);
  if (!message) return message.status();
  if (how == Loading::restore || how == Loading::clear) return rewrite(*message, how);
  if (message->epoch < replica_.epoch()) return {};
  if (message->epoch > replica_.epoch()) begin_epoch(message->epoch);
  const Result<std::uint64_t> clock = replica_.delays() ? read_clock() : 0;
  if (!clock) return clock.status();
  Status status = replica_.merge(message->posts, *clock);
  for (const RecordSlice& whole : message->records)
    records_.merge(std::make_shared<const StampedRecord>(whole.record), false);
  if (status && how == Loading::resume) archive_.resumed(*message);
  return status;
}

Status Distribution::rewrite(const Message& entry, Loading how) {
  if (Status status = refuse_client("restore ground"); !status) return status;
  const bool clears = how == Loading::clear;
  for (const RecordSlice& whole : entry.records) {
    const Result<Stamp> stamp = now();
    if (!stamp) return stamp.status();
    records_.change(whole.record.key, clears ? std::vector<std::byte>{} : whole.record.value, *stamp);
  }
  if (entry.posts.empty()) return {};
  return clears ? replica_.undisturb(posts_of(tile_of(entry.posts[0].index))) : replica_.write(entry.posts);
}

Status Distribution::stamp() {
  if (replica_.unstamped_tiles() == 0) return {};
  const Result<std::uint64_t> clock = read_clock();
  return clock ? replica_.stamp(*clock, outbox_.fresh()) : clock.status();
}

Status Distribution::adopt(std::uint64_t epoch, std::span<const StampedPost> posts) {
  if (epoch > replica_.epoch()) begin_epoch(epoch);
  return epoch == replica_.epoch() ? confirm(posts) : Status{};
}

Status Distribution::confirm(std::span<const StampedPost> posts) {
  const Result<std::uint64_t> clock = replica_.delays() ? read_clock() : 0;
  return clock ? replica_.merge(posts, *clock, &outbox_.fresh()) : clock.status();
}

std::optional<std::uint64_t> Distribution::authority() const {
  const Member* latest = nullptr;
  for (const auto& [writer, member] : roster_.members()) {
    if (member.shown.role == NetworkRole::authority && roster_.is_live(member, now_) &&
        (!latest || member.heard > latest->heard))
      latest = &member;
  }
  return latest ? std::optional(latest->shown.writer) : std::nullopt;
}

std::size_t Distribution::unsent_tiles() const {
  return replica_.unstamped_tiles() + outbox_.unsent_tiles() + replica_.unshown_tiles() +
         records_.outgoing() + (trade_.has_unsent() ? 1 : 0);
}

Traffic Distribution::traffic() const {
  Traffic traffic = outbox_.traffic();
  traffic.messages_received = received_;
  traffic.messages_refused = inbox_.refused();
  return traffic;
}

}  // namespace dtc
