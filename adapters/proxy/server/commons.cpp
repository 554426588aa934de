#include "adapters/proxy/server/commons.hpp"

#include "services/distribution/distribution.hpp"

namespace dtc::proxy {
namespace {

Status append_later(const Ground& ground, std::uint64_t time, std::vector<StampedPost>& later) {
  std::vector<StampedPost> posts;
  for (const PostBox& part : ground.changed_posts()) {
    posts.clear();
    if (Status status = ground.stamped_posts(tile_of(part.min), posts); !status) return status;
    std::ranges::copy_if(posts, std::back_inserter(later),
                         [&](const StampedPost& each) { return each.stamp.time > time; });
  }
  return {};
}

}  // namespace

Commons::Seat::Seat(std::shared_ptr<Commons> commons) : commons_(std::move(commons)), region_(all_tiles) {
  const std::scoped_lock lock(commons_->mutex_);
  due_.add(commons_->backend_.ground().changed_posts());
  commons_->seats_.push_back(this);
}

Commons::Seat::~Seat() {
  const std::scoped_lock lock(commons_->mutex_);
  commons_->seats_.remove(this);
}

void Commons::Seat::note(const PostBox& part) {
  (empty(common(part, region_)) ? elsewhere_ : due_).add(part);
}

void Commons::Seat::set_region(const PostBox& region) {
  const std::scoped_lock lock(commons_->mutex_);
  if (std::exchange(region_, region) == region) return;
  for (const auto& parts : {due_.take(unlimited), elsewhere_.take(unlimited)}) {
    for (const PostBox& part : parts) note(part);
  }
}

Status Commons::Seat::give(std::uint64_t epoch, std::span<const StampedPost> posts) {
  return commons_->adopt(epoch, posts, this);
}

Result<std::optional<Commons::Seat::Share>> Commons::Seat::take() {
  const std::scoped_lock lock(commons_->mutex_);
  Share share{commons_->backend_.distribution().epoch()};
  if (due_.empty() && share.epoch == epoch_) return std::optional<Share>{};
  const std::vector<PostBox> parts = due_.take(tiles_per_news);
  if (Status status = read_parts(commons_->backend_.ground(), parts, share.posts); !status) {
    due_.add(parts);
    return status.error();
  }
  std::erase_if(share.posts, [](const StampedPost& each) { return each.stamp.time == 0; });
  epoch_ = share.epoch;
  share.more = !due_.empty();
  return std::optional(std::move(share));
}

void Commons::Seat::give_records(std::uint64_t epoch, std::span<const SharedRecord> records) {
  const std::scoped_lock lock(commons_->mutex_);
  Distribution& distribution = commons_->backend_.distribution();
  if (distribution.epoch() != epoch) return;
  for (const SharedRecord& record : records) distribution.records().merge(record, false);
}

std::vector<SharedRecord> Commons::Seat::take_records(std::uint64_t epoch) {
  const std::scoped_lock lock(commons_->mutex_);
  const Distribution& distribution = commons_->backend_.distribution();
  return distribution.epoch() == epoch ? distribution.records().read(position_) : std::vector<SharedRecord>{};
}

Commons::Commons(Settings settings, std::unique_ptr<OpenBackend> backend, Commit commit)
    : settings_(std::move(settings)),
      commit_(std::move(commit)),
      backend_(*backend),
      core_(Backend::into_core(std::move(backend))) {}

Result<std::shared_ptr<Commons>> Commons::open(const Settings& first, const ServerSettings& server) {
  const Settings settings{first.terrain_name,
                          first.grid,
                          first.soils,
                          first.strata,
                          {},
                          {},
                          {},
                          0,
                          {.memory_limit = server.memory_limit}};
  Result<std::unique_ptr<OpenBackend>> backend = make_local_backend(settings, {});
  if (!backend) return backend.error();
  const auto commons = std::make_shared<Commons>(settings, *std::move(backend), server.commit);
  Status status = server.open_ground(settings, commons->core_);
  if (status) status = commons->core_.update(0);
  if (status) {
    status = commons->core_.set_command(GroundChanged([self = commons.get()](std::span<const PostBox> parts) {
      for (Seat* seat : self->seats_) {
        if (seat == self->giver_) continue;
        for (const PostBox& part : parts) seat->note(part);
      }
    }));
  }
  if (!status) return status.error();
  return commons;
}

Status Commons::admit(const Settings& settings) const {
  const auto refusal = [](std::string_view what, const Words& ours, const Words& theirs) {
    return fail(ErrorCode::foreign_message,
                {"the server's ground has the ", what, " ", ours, ", and this host's has ", theirs});
  };
  if (settings.terrain_name != settings_.terrain_name)
    return refusal("terrain_name", "'" + settings_.terrain_name + "'", "'" + settings.terrain_name + "'");
  if (settings.grid.spacing != settings_.grid.spacing)
    return refusal("grid.spacing", settings_.grid.spacing, settings.grid.spacing);
  if (settings.grid.cell_posts != settings_.grid.cell_posts)
    return refusal("grid.cell_posts", settings_.grid.cell_posts, settings.grid.cell_posts);
  const Result<SoilTable> soils = SoilTable::create(settings.soils);
  if (!soils || soils->hash() == backend_.ground().soils().hash()) return soils.status();
  return fail(ErrorCode::foreign_message, {"the server's ground has other soils than this host's"});
}

Status Commons::adopt(std::uint64_t epoch, std::span<const StampedPost> posts) {
  return adopt(epoch, posts, nullptr);
}

Status Commons::adopt(std::uint64_t epoch, std::span<const StampedPost> posts, const Seat* giver) {
  std::vector<StampedPost> stamped;
  std::ranges::copy_if(posts, std::back_inserter(stamped),
                       [](const StampedPost& each) { return each.stamp.time != 0; });
  const std::scoped_lock lock(mutex_);
  Records& records = backend_.distribution().records();
  std::vector<SharedRecord> earlier;
  // A host that comes back may bring a reset that is older than what others have made here since.
  if (!giver && epoch > backend_.distribution().epoch()) {
    if (Status status = append_later(backend_.ground(), epoch, stamped); !status) return status;
    earlier = records.all();
  }
  const std::vector<TileIndex> idle =
      giver ? std::vector<TileIndex>{} : closed_tiles(backend_.ground(), stamped);
  giver_ = giver;
  Status status = backend_.adopt(epoch, stamped);
  giver_ = nullptr;
  for (const SharedRecord& record : earlier) {
    if (record->stamp.time > epoch) records.merge(record, false);
  }
  close_again(backend_.ground(), idle);
  return status;
}

Status Commons::advance(double seconds) {
  const std::scoped_lock lock(mutex_);
  return core_.update(seconds);
}

std::uint64_t Commons::epoch() {
  const std::scoped_lock lock(mutex_);
  return backend_.distribution().epoch();
}

Status Commons::commit() {
  std::unique_lock lock(mutex_);
  Status saved = core_.save();
  lock.unlock();
  return saved ? commit_(settings_) : saved;
}

bool Commons::is_vacant() {
  const std::scoped_lock lock(mutex_);
  return seats_.empty() && !has_store() && backend_.ground().changed_posts().empty() &&
         backend_.distribution().records().empty();
}

}  // namespace dtc::proxy
